import fs, { cpSync, existsSync, mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { formatReplay } from '../../src/store/files/replay-format';
import { createTempDirectory } from '../support/directories';
import { createReplay, createScore, DEFAULT_CATEGORY, listFiles } from '../support/scores';
import { listAllScores, openTestStore, saveGame } from '../support/store';

let directory, store;
beforeEach(() => (store = openTestStore((directory = createTempDirectory()))));
afterEach(() => jest.restoreAllMocks());

const listReplayPaths = () => listFiles(join(directory, 'replays'));
const readBestResults = () =>
  Promise.all(
    [...store.leaderboards.list()]
      .flatMap(({ category }) => store.leaderboards.listBests(category, 10))
      .map(async (best) => (await store.replays.read(best)).result),
  );

test("only each player's best on each leaderboard has a replay, under a hashed name", async () => {
  for (const score of [20, 40, 30]) {
    await saveGame(store, { score });
    expect(listReplayPaths()).toHaveLength(1);
  }
  await saveGame(store, { name: '../../x', score: 10 });
  await saveGame(store, { speed: 5, score: 5 });
  expect(await readBestResults()).toMatchObject([{ score: 5 }, { score: 40 }, { score: 10 }]);
  const hashedPath = expect.stringMatching(/^replays\/[\da-f]+\/[\da-f-]+\.replay$/);
  expect(listReplayPaths().map((path) => relative(directory, path))).toEqual(
    Array(3).fill(hashedPath),
  );
});

test('of games that end at once on many connections, the best has the replay', async () => {
  await Promise.all(
    [3, 9, 1, 12, 7, 11, 2].map((score) => saveGame(openTestStore(directory), { score })),
  );
  expect(await readBestResults()).toMatchObject([{ score: 12 }]);
  expect(listReplayPaths()).toHaveLength(1);
});

test('a game that becomes the best again still has its replay', async () => {
  await saveGame(store, { steps: 150 });
  await saveGame(store, { id: 'a', outcome: 'quit', steps: 100 });
  await saveGame(store, { id: 'a', steps: 200 }, { generation: 1 });
  expect(await readBestResults()).toMatchObject([{ steps: 150 }]);
  expect(listReplayPaths()).toHaveLength(1);
});

test('a replay that is missing, damaged or of another game gives the cause', async () => {
  await saveGame(store);
  const [[path], [score]] = [listReplayPaths(), listAllScores(store)];
  writeFileSync(path, formatReplay(createReplay(createScore({ score: 10 }))));
  await expect(store.replays.read(score)).rejects.toThrow('it holds another game');
  writeFileSync(path, '{');
  await expect(store.replays.read(score)).rejects.toThrow('this game by ada is damaged');
  rmSync(path);
  await expect(store.replays.read(score)).rejects.toThrow('no replay is stored');
});

test('a replay that cannot be saved loses no score, and is saved by a retry', async () => {
  writeFileSync(join(directory, 'replays'), '');
  await expect(saveGame(store)).rejects.toThrow('Replay not saved: ');
  expect(store.leaderboards.getTopScore(DEFAULT_CATEGORY)).toBe(50);
  rmSync(join(directory, 'replays'));
  expect(await store.flush()).toEqual([]);
  expect(await readBestResults()).toMatchObject([{ score: 50 }]);
});

test('a rename that fails twice, as under a virus scanner, is retried', async () => {
  const throwLockError = () => {
    throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
  };
  jest
    .spyOn(fs, 'renameSync')
    .mockImplementationOnce(throwLockError)
    .mockImplementationOnce(throwLockError);
  await saveGame(store);
  expect(await readBestResults()).toMatchObject([{ score: 50 }]);
});

describe('a sweep', () => {
  let bestPath, orphanPath;
  beforeEach(async () => {
    await saveGame(store);
    [bestPath] = listReplayPaths();
    orphanPath = join(dirname(bestPath), `${'0'.repeat(16)}-${'0'.repeat(16)}.replay`);
    cpSync(bestPath, orphanPath);
  });

  test("deletes a replay that no row refers to, and leaves the best and the user's files", async () => {
    const userPath = join(dirname(bestPath), 'my.replay');
    cpSync(bestPath, userPath);
    await store.sweepReplays();
    expect(listReplayPaths()).toEqual([bestPath, userPath]);
  });

  test('deletes nothing while the database cannot be read', async () => {
    await store.close();
    writeFileSync(join(directory, 'snake-tui.db'), 'damaged'.repeat(1000));
    const damagedStore = openTestStore(directory);
    await damagedStore.sweepReplays();
    await expect(saveGame(damagedStore, { score: 90 })).rejects.toThrow('not saved');
    expect(listReplayPaths()).toEqual([orphanPath, bestPath]);
  });

  test('deletes nothing while scores.jsonl cannot be read', async () => {
    mkdirSync(join(directory, 'scores.jsonl'));
    await openTestStore(directory).sweepReplays();
    expect(existsSync(orphanPath)).toBe(true);
  });
});
