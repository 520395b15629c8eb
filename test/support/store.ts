import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { Database } from 'node:sqlite';
import { hashToFileName } from '../../src/common/file-name-hash';
import { openStore } from '../../src/store/store';
import { createTempDirectory } from './directories';
import { createReplay, createScore, formatJsonLines, listFiles } from './scores';

const openStores = [];

/** Opens a store that is closed after the test file. */
export function openTestStore(directory = createTempDirectory(), listener = {}) {
  openStores.push(openStore(directory, listener));
  return openStores.at(-1);
}

export async function closeTestStores() {
  await Promise.all(openStores.splice(0).map((store) => store.close()));
}

/** Opens a store in a new data directory that holds `scores`. */
export function openStoreWithScores(scores = []) {
  const directory = createTempDirectory();
  writeFileSync(join(directory, 'scores.jsonl'), formatJsonLines(scores));
  return { store: openTestStore(directory), directory };
}

/** Returns every score: the latest leaderboard first, and on each the best first. */
export function listAllScores({ leaderboards }) {
  return [...leaderboards.list()].flatMap(({ category }) => [
    ...leaderboards.iterateGames(category),
  ]);
}

/** Runs one statement on a data directory's database, as another program would. */
export function queryDatabase(directory, sql) {
  const database = new Database(join(directory, 'snake-tui.db'), { timeout: 30_000 });
  try {
    return database
      .prepare(sql)
      .all()
      .map((row) => ({ ...row }));
  } finally {
    database.close();
  }
}

/** Takes the write lock, as another program would. Returns a function that releases it. */
export function holdWriteLock(directory) {
  const database = new Database(join(directory, 'snake-tui.db'), { timeout: 30_000 });
  database.exec('BEGIN IMMEDIATE');
  return () => database.close();
}

export const LOCAL_OWNER_ID = hashToFileName('local');

let snapshotCount = 0;

/** Returns an argument for `saveGame`. `scoreFields` go to `createScore`, with a unique date. */
export function createSnapshot({ id = `game${snapshotCount}`, ...scoreFields } = {}, fields = {}) {
  const date = new Date(Date.UTC(2027, 0, 2) + snapshotCount++).toISOString();
  const score = createScore({ date, ...scoreFields });
  const replay = createReplay(score);
  return { id, score, replay, ownerId: LOCAL_OWNER_ID, generation: 0, ...fields };
}

export const saveGame = (store, scoreFields, fields) =>
  store.games.saveGame(createSnapshot(scoreFields, fields));

export const listSavedIds = (store, ownerId = LOCAL_OWNER_ID) =>
  store.savedGames.list(ownerId).map(({ id }) => id);

export const getFixturePath = (release) => join(__dirname, `../fixtures/data-${release}`);

/** Returns a copy of a data directory that `release` wrote. Never regenerate the originals. */
export function copyFixture(release) {
  const directory = createTempDirectory();
  cpSync(getFixturePath(release), directory, { recursive: true });
  return directory;
}

/** Returns what `scores --json` of `release` printed for its fixture. */
export const readFixtureScores = (release) =>
  JSON.parse(readFileSync(`${getFixturePath(release)}.scores.json`, 'utf8'));

/** The key that owns the name grace in the fixture of 1.1.0. */
export const GRACE_FINGERPRINT = 'SHA256:qJoXC6ZLCiIxxNzQOLRTeV3zPOxbuoYj/Hfb8wTNVHA';

/** Returns the relative paths of the files that contain `text`, in any letter case. */
export const findFilesContaining = (directory, text) =>
  listFiles(directory)
    .filter((path) => readFileSync(path, 'latin1').toLowerCase().includes(text.toLowerCase()))
    .map((path) => relative(directory, path));
