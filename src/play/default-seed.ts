import { MS_PER_DAY } from '../game/daily';
import { SEED_RANGE } from '../game/limits';
import { ModeName, MODES } from '../game/modes';

/** Returns the seed of a game for which none was chosen. */
export function createDefaultSeed(mode: ModeName): number {
  return MODES[mode].seed === 'day' ? getCurrentDay() : Math.floor(Math.random() * SEED_RANGE.max);
}

/** Returns the number of days since 1970, in UTC. */
export function getCurrentDay(): number {
  return Math.floor(Date.now() / MS_PER_DAY);
}
