import { Size } from './board';

export interface Range {
  readonly min: number;
  readonly max: number;
}

export const MIN_SIZE: Size = { width: 8, height: 6 };
export const MAX_SIZE: Size = { width: 78, height: 44 };

/** In steps per second. */
export const SPEED_RANGE: Range = { min: 1, max: 60 };
/** `max` is the cell count of the largest board, minus the snake's 3 cells. */
export const GEM_COUNT_RANGE: Range = { min: 1, max: MAX_SIZE.width * MAX_SIZE.height - 3 };
export const ROUND_SECONDS_RANGE: Range = { min: 10, max: 600 };
export const SEED_RANGE: Range = { min: 0, max: 2 ** 32 - 1 };
