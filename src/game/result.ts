import { Game } from './state';

export const ROUNDS_TO_WIN = 3;

export const OUTCOMES = ['won', 'lost', 'drawn', 'quit', 'stuck'] as const;

export type Outcome = (typeof OUTCOMES)[number];

/** The result of a game for one snake. */
export interface Result {
  readonly outcome: Outcome;
  readonly score: number;
  readonly steps: number;
  readonly length: number;
}

/** Returns the game's outcome for snake `id`, or `undefined` while the game is not over. */
export function getOutcome(game: Game, id = 0): Outcome | undefined {
  if (game.mode.players === 'duel') {
    const [ownWins, rivalWins] = [game.wins[id], game.wins[1 - id]];
    const wasLastRound = ownWins + rivalWins + game.drawnRoundCount === game.setup.rules.maxRounds;
    if (!wasLastRound && !game.wins.includes(ROUNDS_TO_WIN)) return undefined;
    if (ownWins === rivalWins) return 'drawn';
    return ownWins > rivalWins ? 'won' : 'lost';
  }
  if (game.lives === 0) return 'lost';
  return game.roundOutcome === 'won' && game.stage >= game.setup.levels.length - 1
    ? 'won'
    : undefined;
}

export function getResult({ snakes, steps }: Game, outcome: Outcome): Result {
  const [{ score, body }] = snakes;
  return { outcome, score, steps, length: body.length };
}

/** The fields used for ranking. `seed` is undefined if the board was random. */
export interface RankedResult extends Omit<Result, 'length'> {
  readonly par?: number;
  readonly seed?: number;
}

/** Comparator, best first: higher `score`, then lower `steps / par`, then fewer `steps`. */
export function compareResults(a: RankedResult, b: RankedResult): number {
  return b.score - a.score || getParRatio(a) - getParRatio(b) || a.steps - b.steps;
}

/**
 * Normalizes `steps` across random boards. Returns `Number.MAX_VALUE`, which sorts last, unless the
 * game is a win with a `par` and no fixed `seed`.
 */
export function getParRatio({ outcome, steps, par, seed }: RankedResult): number {
  return outcome === 'won' && par && seed === undefined ? steps / par : Number.MAX_VALUE;
}

export type Medal = 'gold' | 'silver' | 'bronze';

/** A medal's step limit, as a percentage of par. Any slower win is bronze. */
const MEDAL_LIMIT_PERCENT = { gold: 110, silver: 130 } as const;

/** Returns the most steps that earn `medal`. */
export function getMedalLimit(medal: 'gold' | 'silver', par: number): number {
  return Math.floor((MEDAL_LIMIT_PERCENT[medal] * par) / 100);
}

export function getMedal(steps: number, par: number): Medal {
  if (steps <= getMedalLimit('gold', par)) return 'gold';
  return steps <= getMedalLimit('silver', par) ? 'silver' : 'bronze';
}
