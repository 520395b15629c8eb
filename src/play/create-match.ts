import { Clock } from '../common/clock';
import { Game } from '../game/state';
import { ArenaOptions, ArenaSeating } from './arena-seating';
import { SnakeController } from './controller';
import { Match, MatchOptions } from './match';
import { LockstepPacer, RealTimePacer } from './pacers';
import { DuelSeating, OwnerSeating } from './seating';

/** Long enough to read six results. */
const ARENA_ROUND_END_MS = 6000;

/** A match at one terminal: a solo game, a duel on one keyboard, the autopilot or a replay. */
export function createOwnedMatch(
  game: Game,
  controllers: SnakeController[],
  clock: Clock,
  options: MatchOptions,
): Match {
  const seating = new OwnerSeating(controllers);
  if (!controllers.some(({ turns }) => turns)) {
    return new Match(
      game,
      clock,
      { seating, pacer: new RealTimePacer(), roundStart: 'immediate' },
      options,
    );
  }
  // In a duel, postponing one snake's fatal step would slow the other.
  const isSolo = controllers.length === 1;
  const pacer = new LockstepPacer(isSolo);
  return new Match(
    game,
    clock,
    { seating, pacer, roundStart: isSolo ? 'key' : 'countdown' },
    options,
  );
}

export function createSharedDuel(game: Game, clock: Clock, options: MatchOptions): Match {
  const behavior = {
    seating: new DuelSeating(),
    pacer: new RealTimePacer(),
    roundStart: 'countdown',
  } as const;
  return new Match(game, clock, behavior, { ...options, isShared: true });
}

export function createArenaMatch(
  game: Game,
  clock: Clock,
  options: MatchOptions & ArenaOptions,
): Match {
  const seating = new ArenaSeating(game, options);
  const behavior = {
    seating,
    pacer: new RealTimePacer(),
    roundStart: 'immediate',
    roundEndMs: ARENA_ROUND_END_MS,
  } as const;
  return new Match(game, clock, behavior, { ...options, isShared: true });
}
