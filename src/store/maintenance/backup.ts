import {
  chmodSync,
  constants,
  copyFileSync,
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  renameSync,
  rmSync,
} from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { getErrorMessage, hasErrorCode, UsageError } from '../../common/errors';
import { Connection } from '../connection';
import { DATABASE_FILE, StoreDatabase } from '../database';
import { createDirectory, HOST_KEY_FILE, PRIVATE_FILE_MODE } from '../files/file-io';
import { LAST_REPLAY_FILE } from '../files/replay-recorder';
import { NOT_IMPORTED_DIRECTORY } from './legacy-import';

const COPIED_ENTRIES = ['levels', HOST_KEY_FILE, LAST_REPLAY_FILE, NOT_IMPORTED_DIRECTORY];

/**
 * Copies a data directory that may be in use to `destination`, which must be missing or empty.
 * The copy appears whole or not at all.
 */
export function backUp(database: StoreDatabase, destination: string): void {
  const target = resolve(destination);
  if (
    !existsSync(database.path) &&
    !COPIED_ENTRIES.some((entry) => existsSync(join(database.directory, entry)))
  ) {
    throw new UsageError(`${resolve(database.directory)} holds no data; give --data-dir`);
  }
  let staging: string | undefined;
  try {
    const exists = existsSync(target);
    if (exists && readdirSync(target).length > 0)
      throw new UsageError(`cannot back up to "${destination}": it is not empty`);
    createDirectory(dirname(target));
    // An existing directory may be a mount point, or lie in one that cannot be written.
    staging = mkdtempSync(exists ? join(target, '.partial-') : `${target}.partial-`);
    copyData(database, staging);
    if (!exists) return renameSync(staging, target);
    for (const entry of readdirSync(staging)) renameSync(join(staging, entry), join(target, entry));
  } catch (error) {
    if (error instanceof UsageError) throw error;
    throw new Error(`cannot back up to "${destination}": ${getErrorMessage(error)}`, {
      cause: error,
    });
  } finally {
    if (staging) rmSync(staging, { recursive: true, force: true });
  }
}

function copyData(database: StoreDatabase, target: string): void {
  for (const entry of COPIED_ENTRIES) {
    const source = join(database.directory, entry);
    if (existsSync(source))
      cpSync(source, join(target, entry), { recursive: true, dereference: true });
  }
  // Most replays are copied before taking the lock, under which none is added or deleted.
  const copiedPaths = new Set<string>();
  const copyReplays = (): void => {
    const rows = database.all<{ replay: string }>(
      'SELECT replay FROM games WHERE replay IS NOT NULL',
    );
    const paths = new Set(rows.map(({ replay }) => replay));
    for (const path of copiedPaths.difference(paths)) rmSync(join(target, path), { force: true });
    for (const path of paths.difference(copiedPaths)) {
      copyReplay(join(database.directory, path), join(target, path));
      copiedPaths.add(path);
    }
  };
  copyReplays();
  const targetFile = join(target, DATABASE_FILE);
  if (!database.isPersistent) database.run('VACUUM INTO ?', targetFile);
  else {
    database.transactBlocking(() => {
      copyReplays();
      // VACUUM cannot run on the connection that holds the transaction.
      using reader = Connection.openFile(database.path);
      reader.prepare('VACUUM INTO ?').run(targetFile);
    });
  }
  chmodSync(targetFile, PRIVATE_FILE_MODE);
}

/** A replay that the user has deleted is skipped. */
function copyReplay(source: string, target: string): void {
  createDirectory(dirname(target));
  try {
    copyFileSync(source, target, constants.COPYFILE_FICLONE);
  } catch (error) {
    if (!hasErrorCode(error, 'ENOENT')) throw error;
  }
}
