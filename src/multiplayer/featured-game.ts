import { Match } from '../play/match';
import { needsHalfBlocks } from '../render/layout';
import { Lobby, LobbyMember, MatchParticipation } from './lobby';

export interface FeaturedGame extends MatchParticipation {
  readonly member: LobbyMember;
}

/** Whether the match goes on without anyone pressing a key. */
export function isLive(match: Match): boolean {
  return match.isInMotion || (match.state.kind === 'roundEnd' && !match.isPaused);
}

/** Returns 0 unless `match` is live. More people rank higher, and then more snakes. */
export function getInterest(match: Match): number {
  if (!isLive(match)) return 0;
  const personCount = match.participants.filter(
    (participant) => participant.controllers.length > 0 && !match.seating.isAway?.(participant),
  ).length;
  return personCount && 2 * personCount + Number(match.game.mode.players !== 'solo');
}

/** Returns the public game with the highest interest, and among those the highest score. */
export function findFeaturedGame(lobby: Lobby, hasHalfBlocks: boolean): FeaturedGame | undefined {
  let best: { game: FeaturedGame; interest: number; score: number } | undefined;
  for (const member of lobby.members) {
    const participation = lobby.findPublicGame(member);
    if (!participation) continue;
    const { match, snake } = participation.client;
    if (!hasHalfBlocks && needsHalfBlocks(match.game.board)) continue;
    const [interest, score] = [getInterest(match), snake?.score ?? 0];
    if (interest > 0 && (!best || (interest - best.interest || score - best.score) > 0))
      best = { game: { ...participation, member }, interest, score };
  }
  return best?.game;
}
