import {
  closeSync,
  createReadStream,
  existsSync,
  lchownSync,
  mkdirSync,
  openSync,
  promises as fs,
  readdirSync,
  readSync,
  rmSync,
  statSync,
} from 'node:fs';
import { dirname, join } from 'node:path';
import { geteuid } from 'node:process';
import { hasErrorCode } from '../../common/errors';
import { getOwnProcessId, isProcessRunning } from './process-id';

export const HOST_KEY_FILE = 'host-key';
/** Stored files hold names and key fingerprints. */
export const PRIVATE_FILE_MODE = 0o600;
const PRIVATE_DIRECTORY_MODE = 0o700;
/** Captures the id of the process that writes the file. Release 1.1.0's names have none. */
const TEMPORARY_FILE_PATTERN = /^(?:\.snake-tui\.(\d+-\d+-\d+)|last\.replay)\.\w+\.tmp$/;
/** On Windows a virus scanner can hold a new file briefly, and a rename then fails with these. */
const TRANSIENT_RENAME_CODES = ['EPERM', 'EACCES', 'EBUSY'];
const RENAME_RETRY_DELAYS_MS = [10, 20, 50, 120, 300, 500];

export function createDirectory(path: string): void {
  mkdirSync(path, { recursive: true, mode: PRIVATE_DIRECTORY_MODE });
}

/** Creates an empty file and its directory, unless the file exists. */
export function createPrivateFile(path: string): void {
  if (existsSync(path)) return;
  createDirectory(dirname(path));
  closeSync(openSync(path, 'a', PRIVATE_FILE_MODE));
  // A file that `sudo snake-tui ban` creates must stay writable by the server's user.
  const { uid, gid } = statSync(dirname(path));
  if (geteuid?.() === 0 && uid !== 0) lchownSync(path, uid, gid);
}

/** Returns no names for a directory that is missing or cannot be read. */
export function listDirectory(path: string): string[] {
  try {
    return readdirSync(path);
  } catch {
    return [];
  }
}

/** Writes and flushes a new file in `directory`. Resolves to its path. */
export async function writeTemporaryFile(
  directory: string,
  text: string | Buffer,
  mode = PRIVATE_FILE_MODE,
): Promise<string> {
  const path = join(
    directory,
    `.snake-tui.${getOwnProcessId()}.${Math.random().toString(36).slice(2)}.tmp`,
  );
  createDirectory(directory);
  try {
    await fs.writeFile(path, text, { flag: 'wx', flush: true, mode });
    return path;
  } catch (error) {
    await fs.rm(path, { force: true });
    throw error;
  }
}

/** Deletes the temporary files in `directory` whose process has exited. */
export function sweepTemporaryFiles(directory: string): void {
  for (const name of listDirectory(directory)) {
    const [isTemporary, processId] = TEMPORARY_FILE_PATTERN.exec(name) ?? [];
    if (!isTemporary || (processId && isProcessRunning(processId))) continue;
    try {
      rmSync(join(directory, name));
    } catch {
      // The directory is read-only, or another process has swept the file.
    }
  }
}

/** Replaces a file atomically, so that a failure leaves the old one intact. */
export async function replaceFile(
  path: string,
  text: string | Buffer,
  mode?: number,
): Promise<void> {
  const temporaryPath = await writeTemporaryFile(dirname(path), text, mode);
  try {
    await retryTransientErrors(() => fs.rename(temporaryPath, path));
  } finally {
    await fs.rm(temporaryPath, { force: true });
  }
  sweepTemporaryFiles(dirname(path));
}

/** Repeats `operation` for about a second while it fails with one of `TRANSIENT_RENAME_CODES`. */
export async function retryTransientErrors<Value>(operation: () => Promise<Value>): Promise<Value> {
  for (const delayMs of RENAME_RETRY_DELAYS_MS) {
    try {
      return await operation();
    } catch (error) {
      if (!TRANSIENT_RENAME_CODES.some((code) => hasErrorCode(error, code))) throw error;
    }
    await new Promise((resolve) => setTimeout(resolve, delayMs));
  }
  return operation();
}

export interface FileText {
  readonly text: string;
  /** False if the file is longer than the limit. */
  readonly isWhole: boolean;
}

/** Reads at most `maxBytes`, so that a huge or endless file is rejected quickly. */
export async function readText(path: string, maxBytes: number): Promise<FileText> {
  const chunks = await createReadStream(path, { end: maxBytes }).toArray();
  return decodeText(Buffer.concat(chunks), maxBytes);
}

/** As `readText`, for a small regular file. */
export function readTextSync(path: string, maxBytes: number): FileText {
  using cleanup = new DisposableStack();
  const file = cleanup.adopt(openSync(path, 'r'), closeSync);
  const buffer = Buffer.allocUnsafe(maxBytes + 1);
  return decodeText(buffer.subarray(0, readSync(file, buffer)), maxBytes);
}

function decodeText(bytes: Buffer, maxBytes: number): FileText {
  return { text: new TextDecoder().decode(bytes), isWhole: bytes.length <= maxBytes };
}

/** Returns undefined for text that is not JSON. Trimming also removes a byte order mark. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text.trim());
  } catch {
    return undefined;
  }
}
