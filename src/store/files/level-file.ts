import { parse } from 'node:path';
import { LEVEL_NAMES } from '../../game/campaign';
import { Level } from '../../game/level';
import { LevelError, parseLevel } from '../../game/level-parser';
import { getErrorMessage, UsageError } from '../../common/errors';
import { FileText, readText } from './file-io';

const MAX_KB = 64;
export const MAX_LEVEL_BYTES = MAX_KB * 1024;

export async function readLevelFile(path: string, wrap: boolean): Promise<Level> {
  const content = await readText(path, MAX_LEVEL_BYTES).catch((error: unknown) => {
    const hint = `The built-in levels are ${LEVEL_NAMES.join(', ')}.`;
    throw new UsageError(`cannot read the level "${path}": ${getErrorMessage(error)}`, hint);
  });
  return parseLevelFile(content, path, wrap);
}

/** Throws a `UsageError` that names `path`, the line number and the cause. */
export function parseLevelFile({ text, isWhole }: FileText, path: string, wrap: boolean): Level {
  try {
    if (isWhole) return parseLevel(text, parse(path).name, wrap);
    throw new LevelError(text.split('\n').length, `a level file may hold at most ${MAX_KB} KB`);
  } catch (error) {
    if (!(error instanceof LevelError)) throw error;
    throw new UsageError(`${path}: line ${error.line}: ${error.message}`);
  }
}
