import { getDailyWindow } from '../game/daily';
import { Game } from '../game/state';

/** A game is ranked with up to this many pauses, plus one for each `SECONDS_PER_PAUSE` of play. */
const FREE_PAUSE_COUNT = 10;
const SECONDS_PER_PAUSE = 10;

/** Why a game is not ranked. Each follows "Practice: " on screen. */
export const PRACTICE_REASONS = {
  otherDay: "only today's daily is ranked",
  pauses: 'paused too often to be ranked',
  retry: 'a random board is ranked only once',
} as const;

/** Returns why `game` has become practice since it began, if it has. */
export function findPracticeReason(
  { setup, mode, steps }: Game,
  pauseCount: number,
): string | undefined {
  if (pauseCount > FREE_PAUSE_COUNT + steps / setup.speed / SECONDS_PER_PAUSE)
    return PRACTICE_REASONS.pauses;
  return mode.seed === 'day' && Date.now() >= getDailyWindow(setup.seed).endMs
    ? PRACTICE_REASONS.otherDay
    : undefined;
}
