import { GameSnapshot, isRanked } from '../store/game-writer';
import { Leaderboards } from '../store/leaderboards';
import { Player, StorageKind } from './player';

export const STORAGE_LIMIT_MESSAGE = "Not stored: your address is over this server's daily limit";

/** Charges what storing `game` would add to the player's quota. Returns false if it is exhausted. */
export function reserveStorage(
  player: Player,
  leaderboards: Leaderboards,
  game: GameSnapshot,
): boolean {
  if (!player.reserveStorage) return true;
  const { score, ownerId, generation } = game;
  const addsScore = isRanked(game);
  const isNewSavedGame = score.outcome === 'quit' && ownerId !== undefined && generation === 0;
  const kinds: StorageKind[] = [];
  if (addsScore && !leaderboards.find(score)) kinds.push('leaderboard');
  if (isNewSavedGame || (addsScore && game.replay && !leaderboards.findBest(score, score)))
    kinds.push('replay');
  if (addsScore) kinds.push('row');
  return player.reserveStorage(kinds);
}
