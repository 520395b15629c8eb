import { constants, existsSync, promises as fs } from 'node:fs';
import { basename, dirname } from 'node:path';
import { hasErrorCode, getErrorMessage, UnavailableError, UsageError } from '../../common/errors';
import { runImmediately } from '../../common/scheduler';
import { readText, replaceFile } from './file-io';
import { decodeReplay, formatReplay, looksLikeReplay, Replay } from './replay-format';

/** Twice the size of the longest possible replay. */
const MAX_MB = 8;
/** A file that the player asked for has the usual mode, subject to the umask. */
const SHARED_FILE_MODE = 0o666;
const MAX_BYTES = MAX_MB * 2 ** 20;

export async function readReplay(path: string, runWork = runImmediately): Promise<Replay> {
  try {
    const { text, isWhole } = await readText(path, MAX_BYTES);
    if (!isWhole) throw new Error(`too large: a replay holds at most ${MAX_MB} MB`);
    return await runWork(decodeReplay(text));
  } catch (error) {
    throw new UnavailableError(`${path}: ${getErrorMessage(error)}`);
  }
}

/** Throws if `path` cannot be written, or exists and is not a replay. */
export async function checkRecordable(path: string): Promise<void> {
  try {
    if (!path.endsWith(basename(path))) throw new Error('that names a directory');
    await fs.access(dirname(path), constants.W_OK);
    if (await isNonReplayFile(path)) throw new Error('it exists and is not a replay');
  } catch (error) {
    throw new UsageError(`cannot record to "${path}": ${getErrorMessage(error)}`);
  }
}

/** Writes a replay to a path that the player chose, after repeating `checkRecordable`. */
export async function recordTo(path: string, replay: Replay): Promise<void> {
  await checkRecordable(path);
  await replaceFile(
    existsSync(path) ? await fs.realpath(path) : path,
    formatReplay(replay),
    SHARED_FILE_MODE,
  );
}

async function isNonReplayFile(path: string): Promise<boolean> {
  try {
    const isFile = (await fs.stat(path)).isFile();
    return !isFile || !looksLikeReplay((await readText(path, MAX_BYTES)).text);
  } catch (error) {
    if (hasErrorCode(error, 'ENOENT')) return false;
    throw error;
  }
}
