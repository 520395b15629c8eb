import {
  chmodSync,
  promises as fs,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { launchGame, ROOT, runCommand, startServer } from '../support/program';
import { listFiles } from '../support/scores';
import { ENDLESS_GAME_ARGS, generateKey, startScoredGame } from '../support/ssh';
import {
  copyFixture,
  holdWriteLock,
  listAllScores,
  listSavedIds,
  LOCAL_OWNER_ID,
  openTestStore,
  queryDatabase,
  saveGame,
} from '../support/store';
import { waitUntil } from '../support/wait';
import {
  makeReadOnly,
  runWithPermissions,
  startWorker,
  testWithPermissions,
} from './support/processes';

let directory, path;
beforeEach(() => {
  directory = createTempDirectory();
  path = join(directory, 'snake-tui.db');
});
afterEach(() => jest.restoreAllMocks());

async function createDatabase() {
  const store = openTestStore(directory);
  await saveGame(store);
  await store.close();
}

/** Scores 10 points in a local game, and quits. */
async function playScoredGame() {
  const game = launchGame(ENDLESS_GAME_ARGS, { directory });
  await game.waitForText('Press an arrow key');
  game.type('d');
  await game.waitForText('Score 10');
  game.type('\x03');
  await game.exited;
  return game;
}

test('reading an empty data directory creates no file', () => {
  expect(runCommand('scores', directory).stdout).toBe('No scores yet.\n');
  expect(readdirSync(directory)).toEqual([]);
});

test('in a directory with mode 0755, every file has mode 0600', async () => {
  chmodSync(directory, 0o755);
  await startServer('', { directory });
  await saveGame(openTestStore(directory));
  await playScoredGame();
  expect(readdirSync(directory)).toEqual(
    expect.arrayContaining(['snake-tui.db-wal', 'last.replay']),
  );
  expect(listFiles(directory).filter((file) => (statSync(file).mode & 0o777) !== 0o600)).toEqual(
    [],
  );
});

test('a write resolves only after the log has been flushed', async () => {
  const flush = Promise.withResolvers();
  flush.promise.catch(() => {});
  const { open } = fs;
  let scoresAtFlush;
  jest.spyOn(fs, 'open').mockImplementation(async (file, ...args) => {
    const datasync = () => {
      if (file === `${path}-wal`)
        scoresAtFlush = queryDatabase(directory, 'SELECT score FROM games');
      return flush.promise;
    };
    return Object.assign(await open(file, ...args), { datasync });
  });
  const saving = saveGame(openTestStore(directory));
  await Promise.race([saving, waitUntil(() => scoresAtFlush)]);
  flush.reject(new Error('i/o error'));
  await expect(saving).rejects.toThrow('Score not saved: i/o error');
  expect(scoresAtFlush).toEqual([{ score: 50 }]);
});

test('a directory that cannot be created gives an error', async () => {
  writeFileSync(join(directory, 'file'), '');
  await expect(saveGame(openTestStore(join(directory, 'file', 'data')))).rejects.toThrow(
    'Score not saved: ',
  );
});

test('a game that is saved and resumed before the directory is writable is stored later', async () => {
  writeFileSync(join(directory, 'file'), '');
  const dataDirectory = join(directory, 'file', 'data');
  const store = openTestStore(dataDirectory);
  await saveGame(store, { id: 'a', outcome: 'quit' }).catch(() => {});
  const { generation } = await store.savedGames.resume(store.savedGames.getLatest(LOCAL_OWNER_ID));
  await saveGame(store, { id: 'a', outcome: 'quit', score: 70, steps: 200 }, { generation }).catch(
    () => {},
  );
  expect(listAllScores(store)).toMatchObject([{ score: 70 }]);
  rmSync(join(directory, 'file'));
  expect(await store.close()).toEqual([]);
  expect(listAllScores(openTestStore(dataDirectory))).toMatchObject([{ score: 70 }]);
  expect(listSavedIds(openTestStore(dataDirectory))).toEqual(['a']);
});

testWithPermissions(
  'a read-only directory can be read and backed up, and refuses a write',
  async () => {
    await createDatabase();
    using _ = makeReadOnly(directory);
    expect(runWithPermissions(directory, 'scores').stdout).toContain('(1 game)');
    expect(runWithPermissions(directory, 'forget', 'ada').status).toBe(1);
    const backupDirectory = createTempDirectory();
    runWithPermissions(directory, 'backup', backupDirectory);
    expect(runCommand('scores', backupDirectory).stdout).toContain('(1 game)');
  },
);

const editDatabase = (edit) => writeFileSync(path, edit(readFileSync(path)));

test.each([
  [
    'of a later release',
    () => queryDatabase(directory, 'PRAGMA user_version = 99'),
    'schema version 99',
  ],
  ['with a damaged header', () => editDatabase((bytes) => bytes.fill(7, 0, 100)), 'not a database'],
  ['that is truncated', () => editDatabase((bytes) => bytes.subarray(0, 9000)), 'malformed'],
  [
    'with damaged tables',
    () => {
      const pages = queryDatabase(directory, 'SELECT rootpage FROM sqlite_schema');
      editDatabase((bytes) =>
        pages.reduce(
          (edited, { rootpage }) => edited.fill(7, (rootpage - 1) * 4096, rootpage * 4096),
          bytes,
        ),
      );
    },
    'malformed',
  ],
])(
  'a database %s is reported and unchanged, and a local game still plays',
  async (_, damage, cause) => {
    await createDatabase();
    damage();
    const [bytes, paths] = [readFileSync(path), listFiles(join(directory, 'replays'))];
    const message = new RegExp(`cannot read ${path}: .*${cause}`);
    for (const command of ['scores', 'forget ada', 'serve --port 0']) {
      const { status, stderr } = runCommand(command, directory);
      expect(stderr).toMatch(message);
      expect(status).toBe(1);
    }
    const game = await playScoredGame();
    expect(game.bytes).toMatch(message);
    expect(readFileSync(path).equals(bytes)).toBe(true);
    expect(listFiles(join(directory, 'replays'))).toEqual(paths);
  },
);

test('four processes that create and write one database at once lose nothing', async () => {
  const names = ['a', 'b', 'c', 'd'];
  const workers = await Promise.all(names.map((name) => startWorker('write', directory, name)));
  for (const { child } of workers) child.stdin.write('\n');
  for (const { exited } of workers) expect(await exited).toBe(0);
  const store = openTestStore(directory);
  expect([...store.leaderboards.list()]).toMatchObject([{ gameCount: 160, playerCount: 5 }]);
  expect(
    listAllScores(store)
      .filter((score) => store.replays.exists(score))
      .map(({ score }) => score),
  ).toEqual(Array(5).fill(20));
  expect(listFiles(join(directory, 'replays'))).toHaveLength(5);
  expect(names).toContain(store.names.getOwnerKey('contested'));
});

test('a write lock held by another process stalls no hosted game, and loses no score', async () => {
  await createDatabase();
  const { port } = await startServer('', { directory });
  const readSteps = ({ text }) => Number(/Steps (\d+)/.exec(text)[1]);
  const releaseLock = holdWriteLock(directory);
  try {
    // A login, a claim and a score each need the lock.
    const bystander = await startScoredGame(port, { username: 'bystander' });
    const writer = await startScoredGame(port, { username: 'writer', privateKey: generateKey() });
    writer.type('\x03');
    const stepCount = readSteps(bystander);
    await waitUntil(() => readSteps(bystander) >= stepCount + 5);
  } finally {
    releaseLock();
  }
  const store = openTestStore(directory);
  const score = await waitUntil(() => listAllScores(store).find(({ name }) => name === 'writer'));
  expect(score).toMatchObject({ score: 10, guest: undefined });
});

test("the manual's query lists the best scores", () => {
  const manual = readFileSync(join(ROOT, 'docs/files.md'), 'utf8');
  const fixtureDirectory = copyFixture('1.1.0');
  runCommand('scores', fixtureDirectory);
  const rows = queryDatabase(fixtureDirectory, /```sql\n([^]*?)```/.exec(manual)[1]);
  expect(rows[0]).toMatchObject({ name: 'ada', mode: 'arcade', score: 200 });
});
