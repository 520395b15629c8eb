import { Category } from '../game/leaderboard-category';
import { Result } from '../game/result';
import { createGameId } from '../store/score';
import { Session } from './session';
import { reserveStorage, STORAGE_LIMIT_MESSAGE } from './storage-limit';

/** A player who rejoins a round gets the same id, so the store keeps one score for that round. */
const gameIdByRoundKey = new WeakMap<WeakKey, string>();

/** Stores the result of one player's round in a public arena. */
export async function saveArenaScore(
  { store, player }: Pick<Session, 'store' | 'player'>,
  category: Category,
  result: Result,
  roundKey: WeakKey,
): Promise<void> {
  const id = gameIdByRoundKey.getOrInsertComputed(roundKey, createGameId);
  await player.claimName?.();
  const score = { ...player.getIdentity(), ...result, date: new Date().toISOString(), ...category };
  const game = { id, score, generation: 0, lastForgetId: player.lastForgetId };
  if (!reserveStorage(player, store.leaderboards, game)) throw new Error(STORAGE_LIMIT_MESSAGE);
  await store.games.saveGame(game);
}
