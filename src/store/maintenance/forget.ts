import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join, posix } from 'node:path';
import { BestReplays, getReplayDirectory } from '../best-replays';
import { StoreDatabase } from '../database';
import { listDirectory, parseJson, replaceFile, sweepTemporaryFiles } from '../files/file-io';
import { setReplayPlayer } from '../files/replay-format';
import { LAST_REPLAY_FILE } from '../files/replay-recorder';
import { isSameName, normalizeName } from '../name-normalization';
import { NameStore } from '../names';
import { LOCAL_OWNER, ProfileStore } from '../profiles';
import { ScoreWriter } from '../score-writer';
import { NOT_IMPORTED_DIRECTORY } from './legacy-import';
import { decodeUtf8 } from './line-batches';

/** The tables that hold names or key fingerprints. */
const PERSONAL_TABLES = ['players', 'saved_games', 'profiles', 'claims', 'logins', 'bans'];
/** A JSON field that holds a player's name, in a replay or in a line that was not imported. */
const NAME_FIELD_PATTERN = /"(?:name|player|claims|spelt|frees|forget)":\s*("(?:[^"\\]|\\.)*")/g;

interface Dependencies {
  readonly database: StoreDatabase;
  readonly scoreWriter: ScoreWriter;
  readonly replays: BestReplays;
  readonly names: NameStore;
  readonly profiles: ProfileStore;
}

/**
 * Deletes a name from every file of the data directory, in any letter case and with any accents.
 * A ban on it stays. Resolves to the number of scores deleted, or undefined if the name is unknown.
 */
export async function forgetPlayer(store: Dependencies, name: string): Promise<number | undefined> {
  const { database, names, replays } = store;
  const isSaved = database.get(
    'SELECT 1 FROM saved_games WHERE normalized_name = ?',
    normalizeName(name),
  );
  const isKnown = isSaved || names.listKnownNames().some((known) => isSameName(known, name));
  if (!isKnown && !database.isPersistent) return undefined;

  // Files are cleaned for an unknown name too, so that a second run completes an interrupted one.
  const directories = new Set([false, true].map((guest) => getReplayDirectory({ name, guest })));
  const scoreCount = isKnown
    ? await database.transact(() => deleteRows(store, name, directories))
    : undefined;
  await database.transact(() => directories.forEach((path) => replays.deleteUnreferenced(path)));
  for (const directory of directories) await updateReplayNames(store, directory);
  await deleteFromFiles(database.directory, name);
  // The write-ahead log holds earlier versions of the pages.
  if (database.getValue('PRAGMA wal_checkpoint(TRUNCATE)')) {
    throw new Error(
      `another program is reading ${database.path}, so its log may still hold "${name}"; run forget again`,
    );
  }
  return scoreCount;
}

/** Adds the replay directories of the deleted games to `directories`. Returns the game count. */
function deleteRows(
  { database, scoreWriter, names, profiles }: Dependencies,
  name: string,
  directories: Set<string>,
): number {
  const normalized = normalizeName(name);
  let scoreCount = 0;
  for (const row of database.all<{ id: number; name: string; guest: number }>(
    'SELECT * FROM players WHERE normalized_name = ?',
    normalized,
  )) {
    const player = { name: row.name, guest: row.guest === 1 };
    const sql = 'SELECT replay FROM games WHERE player_id = ? AND replay IS NOT NULL';
    for (const { replay } of database.all<{ replay: string }>(sql, row.id))
      directories.add(posix.dirname(replay));
    directories.add(getReplayDirectory(player));
    scoreCount += scoreWriter.deletePlayer(player);
  }

  const key = names.getOwnerKey(name);
  names.deleteClaim(name);
  names.markForgotten(name);
  if (key && !database.get('SELECT 1 FROM claims WHERE key = ?', key)) {
    database.run('DELETE FROM profiles WHERE owner = ?', key);
    database.run('UPDATE logins SET key = NULL WHERE key = ?', key);
  }
  for (const table of ['saved_games', 'logins'])
    database.run(`DELETE FROM ${table} WHERE normalized_name = ?`, normalized);
  const { settings } = profiles.load(LOCAL_OWNER).getData();
  if (isSameName(settings.name ?? '', name))
    profiles.write(LOCAL_OWNER, { settings: { ...settings, name: undefined } });

  // `secure_delete` zeroes a deleted row, but not the stale copies that page splits left behind.
  for (const table of PERSONAL_TABLES) {
    database.connect().exec(`
      CREATE TEMP TABLE remaining AS SELECT * FROM ${table}; DELETE FROM ${table};
      INSERT INTO ${table} SELECT * FROM remaining; DROP TABLE remaining`);
  }
  return scoreCount;
}

/** A replay that followed a change of name in Setup still holds the earlier name. */
async function updateReplayNames(
  { database, replays }: Dependencies,
  directory: string,
): Promise<void> {
  for (const score of replays.listScores(directory).filter((score) => replays.exists(score))) {
    const path = join(database.directory, score.replay ?? '');
    const text = readFileSync(path, 'utf8');
    const updatedText = setReplayPlayer(text, score.name);
    if (updatedText !== text) await replaceFile(path, updatedText);
  }
}

async function deleteFromFiles(directory: string, name: string): Promise<void> {
  const mentionsName = (text: string): boolean =>
    decodeUtf8(text)
      .matchAll(NAME_FIELD_PATTERN)
      .some(([, json]) => isSameName(String(parseJson(json)), name));

  sweepTemporaryFiles(directory);
  const lastReplay = join(directory, LAST_REPLAY_FILE);
  const player = existsSync(lastReplay) && /"player":.*/.exec(readFileSync(lastReplay, 'latin1'));
  if (player && mentionsName(player[0])) rmSync(lastReplay);

  for (const file of listDirectory(join(directory, NOT_IMPORTED_DIRECTORY))) {
    const path = join(directory, NOT_IMPORTED_DIRECTORY, file);
    const lines = readFileSync(path, 'latin1').split('\n');
    const otherLines = lines.filter((line) => !mentionsName(line));
    if (otherLines.length < lines.length)
      await replaceFile(path, Buffer.from(otherLines.join('\n'), 'latin1'));
  }
}
