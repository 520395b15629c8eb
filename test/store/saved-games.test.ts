import { MAX_LOGGED_STEPS } from '../../src/game/command-log';
import { formatReplay } from '../../src/store/files/replay-format';
import { createTempDirectory } from '../support/directories';
import {
  createSnapshot,
  listAllScores,
  listSavedIds,
  LOCAL_OWNER_ID,
  openTestStore,
  queryDatabase,
  saveGame,
} from '../support/store';
import { DEAD_PROCESS_ID, startWorker } from './support/processes';

let directory, store;
beforeEach(() => (store = openTestStore((directory = createTempDirectory()))));

const createUnfinished = (id, scoreFields, fields) =>
  createSnapshot({ id, outcome: 'quit', ...scoreFields }, fields);
const saveUnfinished = (...args) => store.games.saveGame(createUnfinished(...args));
const saveCheckpoint = (...args) => store.games.saveCheckpoint(createUnfinished(...args));
const resumeLatest = async (mode, { savedGames } = store) =>
  savedGames.resume(savedGames.getLatest(LOCAL_OWNER_ID, mode));
const listRowIds = () =>
  queryDatabase(directory, 'SELECT uid FROM saved_games').map(({ uid }) => uid);
const setHolder = (processId) =>
  queryDatabase(directory, `UPDATE saved_games SET holder = '${processId}' WHERE holder NOT NULL`);

test('games are listed for their owner alone, the last saved first, whatever their dates', async () => {
  expect(listSavedIds(store)).toEqual([]);
  const last = createUnfinished('c', {
    score: 30,
    par: 90,
    guest: true,
    date: '2001-01-01T00:00:00.000Z',
  });
  await saveUnfinished('a');
  await saveUnfinished('b', { mode: 'apples' });
  await store.games.saveGame(last);
  expect(listSavedIds(store)).toEqual(['c', 'b', 'a']);
  expect(listSavedIds(store, 'another')).toEqual([]);
  await expect(resumeLatest('daily')).rejects.toThrow('there is no daily game to resume');
  expect((await resumeLatest('apples')).id).toBe('b');
  const resumed = await resumeLatest(undefined, openTestStore(directory));
  expect(resumed.score).toEqual(last.score);
  expect(formatReplay(resumed.replay)).toBe(formatReplay(last.replay));
  expect((await resumeLatest()).id).toBe('a');
  await expect(resumeLatest()).rejects.toThrow('there is no game to resume');
});

test("a 21st game evicts one with no points, or else the oldest, and no other owner's", async () => {
  await saveUnfinished('foreign', {}, { ownerId: 'another' });
  const ids = Array.from({ length: 20 }, (_, index) => `game ${index}`);
  for (const [index, id] of ids.entries())
    expect(await saveUnfinished(id, { score: index === 5 ? 0 : 100 + index })).toEqual([]);
  expect(await saveUnfinished('a')).toMatchObject([{ score: 0 }]);
  expect(await saveUnfinished('b')).toMatchObject([{ score: 100 }]);
  expect(listSavedIds(store)).toEqual(['b', 'a', ...ids.toSpliced(5, 1).slice(1).reverse()]);
  expect(listSavedIds(store, 'another')).toEqual(['foreign']);
  expect(listAllScores(store)[18].score).toBe(100);
});

test('of several attempts to resume a game, one succeeds', async () => {
  await saveUnfinished('a');
  const saved = store.savedGames.getLatest(LOCAL_OWNER_ID);
  const stores = [store, store, openTestStore(directory)];
  const results = await Promise.allSettled(
    stores.map(({ savedGames }) => savedGames.resume(saved)),
  );
  expect(results.filter(({ status }) => status === 'fulfilled')).toHaveLength(1);
  expect(listSavedIds(store)).toEqual([]);
});

test("a finished game's checkpoint is deleted, and another saved game is not", async () => {
  await saveUnfinished('a');
  await saveCheckpoint('b');
  expect(listSavedIds(store)).toEqual(['a']);
  await saveGame(store, { id: 'b', steps: 110 });
  expect(listRowIds()).toEqual(['a']);
});

test('a discarded game leaves no row and no score', async () => {
  await saveUnfinished('a');
  await saveCheckpoint('b');
  await store.games.discardGame(createUnfinished('b'));
  expect(listRowIds()).toEqual(['a']);
  expect(listAllScores(store)).toHaveLength(1);
});

test('writes that overlap take effect in order', async () => {
  await Promise.all([
    saveCheckpoint('a'),
    saveCheckpoint('a', { steps: 105 }),
    saveGame(store, { id: 'a', steps: 105 }),
  ]);
  expect(listRowIds()).toEqual([]);
  await Promise.all([saveCheckpoint('b'), saveUnfinished('b', { steps: 105 })]);
  expect((await resumeLatest()).replay.result.steps).toBe(105);
});

test('a write with fewer steps, or from an earlier holder, is ignored', async () => {
  await saveUnfinished('a', { steps: 200 }, { generation: 1 });
  await saveUnfinished('a', { steps: 100 }, { generation: 1 });
  await saveUnfinished('a', { steps: 300 }, { generation: 0 });
  expect(listAllScores(store)).toMatchObject([{ steps: 200 }]);
  expect((await resumeLatest()).score.steps).toBe(200);
});

test('a finished game cannot be saved as unfinished again', async () => {
  await saveGame(store, { id: 'a', score: 190 });
  await saveUnfinished('a', { score: 20, steps: 2 }, { generation: 1 });
  await saveCheckpoint('a', { score: 20, steps: 2 });
  expect(listAllScores(store)).toMatchObject([{ outcome: 'lost', score: 190 }]);
  expect(listRowIds()).toEqual([]);
});

test('a game too long for a replay is resumed at its last checkpoint', async () => {
  const game = createUnfinished('a');
  await store.games.saveCheckpoint(game);
  game.replay.commandLog.steps = MAX_LOGGED_STEPS + 1;
  await expect(store.games.saveGame(game)).rejects.toThrow('at most');
  expect((await resumeLatest()).replay.commandLog.steps).toBe(100);
});

test('commands logged after the last whole step are not saved', async () => {
  const game = createUnfinished('a');
  game.replay.commandLog.append(['up']);
  await store.games.saveGame(game);
  expect((await resumeLatest()).replay.commandLog.steps).toBe(100);
});

test("a process's game cannot be resumed until it is killed, and is then ranked once", async () => {
  await saveUnfinished('a');
  const worker = await startWorker('resume', directory);
  try {
    await store.recover();
    await expect(resumeLatest()).rejects.toThrow('no game');
  } finally {
    await worker.kill();
  }
  await Promise.all([store.recover(), openTestStore(directory).recover()]);
  expect((await resumeLatest()).id).toBe('a');
  const scores = listAllScores(store);
  expect(scores).toMatchObject([{ outcome: 'quit', score: 50 }]);
  expect((await store.replays.read(scores[0])).result.steps).toBe(100);
});

test.each([
  ['no process', DEAD_PROCESS_ID],
  ['this process', `${process.pid}-1-1`],
  ...(process.platform === 'linux' ? [['another process', `${process.ppid}-1-1`]] : []),
])("a killed process's game is recovered when %s now has its pid", async (_, processId) => {
  await saveUnfinished('a', { score: 10 });
  await saveCheckpoint('b', { score: 20 });
  setHolder(processId);
  await store.recover();
  expect(listSavedIds(store)).toEqual(['b', 'a']);
  expect(listAllScores(store)).toMatchObject([{ score: 20 }, { score: 10 }]);
});

test.each([
  ['emptied', "''"],
  ['truncated', 'substr(replay, 1, 200)'],
  ['edited', "replace(replay, 'RD2', 'RU2')"],
])('a game that was %s is reported once, and affects no other', async (_, expression) => {
  await saveUnfinished('a', {}, { followsRename: true });
  queryDatabase(directory, `UPDATE saved_games SET replay = ${expression}`);
  await saveUnfinished('b', { mode: 'apples' }, { followsRename: true });
  await store.renameLocalPlayer('ada', 'bob');
  await expect(resumeLatest('gems')).rejects.toThrow('the saved gems game is damaged');
  await expect(resumeLatest('gems')).rejects.toThrow('no gems game');
  expect((await resumeLatest()).replay.player).toBe('bob');
});
