import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getOwnProcessId } from '../../src/store/files/process-id';
import { readReplay } from '../../src/store/files/replay-file';
import { createTempDirectory } from '../support/directories';
import { createEndlessGameArgs, createFaultInjectionArgs, TEST_SIGNAL } from '../support/faults';
import { launchGame, readScores, runCommand, startServer } from '../support/program';
import { simulateReplay, listFiles } from '../support/scores';
import { runSshCommand } from '../support/ssh';
import {
  listAllScores,
  listSavedIds,
  LOCAL_OWNER_ID,
  openTestStore,
  queryDatabase,
} from '../support/store';
import { waitUntil } from '../support/wait';
import {
  chooseKillIndexes,
  createWorkerArgs,
  DEAD_PROCESS_ID,
  FULL_DISK_ARGS,
  runUntilKilled,
  setFileSizeLimit,
  startWorker,
  testWithPrlimit,
} from './support/processes';

describe('SIGKILL', () => {
  test('at any moment of play or of a save loses no stored step, and undoes no finished game', async () => {
    const runGame = (directory, killIndex) =>
      runUntilKilled(createWorkerArgs('play', directory), killIndex);
    const { operationCount, stdout: fullOutput } = runGame(createTempDirectory());
    expect(fullOutput).toBe('2\n22\n33\n');
    const results = new Set();
    for (const killIndex of chooseKillIndexes(operationCount, 35)) {
      const directory = createTempDirectory();
      const { stdout, signal } = runGame(directory, killIndex);
      expect(signal).toBe('SIGKILL');
      const store = openTestStore(directory);
      await store.recover();
      await store.sweepReplays();
      const [score, ...duplicates] = listAllScores(store);
      expect(score?.steps ?? 0).toBeGreaterThanOrEqual(Number(stdout.trim().split('\n').at(-1)));
      expect(duplicates).toEqual([]);
      expect(readdirSync(directory).filter((name) => name.endsWith('.tmp'))).toEqual([]);
      results.add(score && `${score.outcome} ${score.steps}`);
      if (!score) continue;
      expect(queryDatabase(directory, 'PRAGMA integrity_check')).toEqual([
        { integrity_check: 'ok' },
      ]);
      const savedSteps = store.savedGames.list(LOCAL_OWNER_ID).map((saved) => saved.score.steps);
      expect(savedSteps).toEqual(score.outcome === 'quit' ? [score.steps] : []);
      expect(listFiles(join(directory, 'replays'))).toEqual([join(directory, score.replay)]);
      expect(score).toMatchObject(await simulateReplay(await store.replays.read(score)));
      await store.close();
    }
    expect(results).toEqual(new Set([undefined, 'quit 2', 'quit 22', 'lost 33']));
  });

  test("leaves every game, a guest's included, for a restarted server to rank", async () => {
    const directory = createTempDirectory();
    await (await startWorker('checkpoint', directory)).kill();
    const { port } = await startServer('', { directory });
    expect(JSON.parse((await runSshCommand(port, 'scores --json')).stdout)).toMatchObject([
      { name: 'ada', score: 50 },
      { name: 'eve', guest: true, score: 30 },
    ]);
    expect(queryDatabase(directory, 'SELECT uid FROM saved_games')).toEqual([{ uid: 'local' }]);
  });

  test("leaves temporary files that are swept, unlike a running process's and the user's", () => {
    const directory = createTempDirectory();
    const survivors = [`.snake-tui.${getOwnProcessId()}.a.tmp`, 'notes.tmp'];
    for (const name of [`.snake-tui.${DEAD_PROCESS_ID}.a.tmp`, 'last.replay.a1.tmp', ...survivors])
      writeFileSync(join(directory, name), '');
    runCommand('scores', directory);
    expect(readdirSync(directory)).toEqual(survivors);
  });
});

describe('a full disk', () => {
  /** Running right scores 190, and ends at the wall. */
  const GAME_ARGS = '--mode apples --gems 400 --seed 1 --speed 60';

  async function loseGameOnFullDisk() {
    const directory = createTempDirectory();
    const first = launchGame(GAME_ARGS, { directory });
    await first.waitForText('Press an arrow key');
    first.type('w');
    await first.waitForText('GAME OVER');
    first.type('\x03');
    await first.exited;
    const storedScores = readScores(directory);
    expect(storedScores).toMatchObject([{ replay: expect.any(String) }]);
    const game = launchGame(GAME_ARGS, { directory });
    await game.waitForText('Press an arrow key');
    setFileSizeLimit(game.child.pid, 0);
    game.type('d');
    await game.waitForText('Score not saved');
    expect(readScores(directory)).toEqual(storedScores);
    return { game, directory, storedScores };
  }

  testWithPrlimit('delays a score until space is freed', async () => {
    const { game, directory } = await loseGameOnFullDisk();
    setFileSizeLimit(game.child.pid, 'unlimited');
    const store = openTestStore(directory);
    const best = await waitUntil(() => listAllScores(store).find(({ score }) => score === 190));
    expect((await store.replays.read(best)).result.score).toBe(190);
  });

  testWithPrlimit('that is freed just before exit loses no score', async () => {
    const { game, directory } = await loseGameOnFullDisk();
    setFileSizeLimit(game.child.pid, 'unlimited');
    game.type('\x03');
    await game.exited;
    expect(game.text).not.toContain('Score not saved');
    expect(readScores(directory)[0]).toMatchObject({ score: 190, replay: expect.any(String) });
  });

  testWithPrlimit('that is never freed is reported at exit, and harms nothing stored', async () => {
    const { game, directory, storedScores } = await loseGameOnFullDisk();
    game.type('\x03');
    await game.exited;
    expect(game.text).toContain('Score not saved');
    expect(readScores(directory)).toEqual(storedScores);
  });

  testWithPrlimit(
    "at the start after a SIGKILL delays the ranking of the killed process's games",
    async () => {
      const directory = createTempDirectory();
      await (await startWorker('checkpoint', directory)).kill();
      const title = launchGame('', { directory, nodeArgs: FULL_DISK_ARGS });
      await title.waitForText('Resume');
      setFileSizeLimit(title.child.pid, 'unlimited');
      title.type('\x03');
      await title.exited;
      const store = openTestStore(directory);
      expect(listAllScores(store)).toMatchObject([{ score: 50 }, { score: 30 }]);
      expect(listSavedIds(store)).toEqual(['local']);
    },
  );
});

test('after an exception inside a step, the saved game and last.replay hold the last whole step', async () => {
  const directory = createTempDirectory();
  const game = launchGame(createEndlessGameArgs(), {
    directory,
    nodeArgs: createFaultInjectionArgs(),
  });
  await game.waitForText('Press an arrow key');
  game.type('d');
  await game.waitForText('Score 10');
  game.child.kill(TEST_SIGNAL);
  expect(await game.exited).toBe(1);
  const { savedGames } = openTestStore(directory);
  const { replay } = await savedGames.resume(savedGames.getLatest(LOCAL_OWNER_ID));
  expect(await simulateReplay(replay)).toEqual(replay.result);
  expect(await readReplay(join(directory, 'last.replay'))).toEqual(replay);
});
