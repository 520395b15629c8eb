import * as v from 'valibot';
import { Size } from '../../game/board';
import { GEM_COUNT_RANGE, MAX_SIZE, Range, SEED_RANGE, SPEED_RANGE } from '../../game/limits';
import { MODE_NAMES } from '../../game/modes';
import { sanitizeName } from '../../common/printable';
import { OUTCOMES } from '../../game/result';

export function createIntegerSchema({ min, max }: Range): v.GenericSchema<number> {
  const isValid = (value: unknown): boolean =>
    typeof value === 'number' && Number.isInteger(value) && value >= min && value <= max;
  return v.custom<number>(isValid);
}

export const count = createIntegerSchema({ min: 0, max: Number.MAX_SAFE_INTEGER });
export const mode = v.picklist(MODE_NAMES);
export const speed = createIntegerSchema(SPEED_RANGE);
/** A level can draw more gems than `--gems` can place. */
export const gems = createIntegerSchema({
  ...GEM_COUNT_RANGE,
  max: MAX_SIZE.width * MAX_SIZE.height,
});
export const seed = createIntegerSchema(SEED_RANGE);

/** A name read from a file is sanitized again, because the file may have been edited. */
export const name = v.pipe(v.string(), v.transform(sanitizeName));

export function createSizeSchema(min: Size): v.GenericSchema<Size> {
  return v.object({
    width: createIntegerSchema({ min: min.width, max: MAX_SIZE.width }),
    height: createIntegerSchema({ min: min.height, max: MAX_SIZE.height }),
  });
}

export const resultFields = {
  outcome: v.picklist(OUTCOMES),
  score: count,
  steps: count,
  length: count,
};
