import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { parseLevel } from '../../src/game/level-parser';
import { QuitError } from '../../src/keyboard/keyboard';
import { playGames, resumeLatestGame } from '../../src/scenes/play';
import { showTitleScreen } from '../../src/scenes/pages/title';
import { ReplayRecorder } from '../../src/store/files/replay-recorder';
import { readReplay } from '../../src/store/files/replay-file';
import { createTempDirectory } from '../support/directories';
import { simulateReplay } from '../support/scores';
import { listAllScores, queryDatabase } from '../support/store';
import { chooseMenuItems, startScene } from '../support/scene';

/** Moving right, the first gem is 2 steps away and the last is 30, so par is 30. */
const GEM_ROW = '..@.*'.padEnd(32, '.') + '*...';
const level = parseLevel(
  ['.'.repeat(36), GEM_ROW, '.'.repeat(36), '.'.repeat(36)].join('\n'),
  'Run',
);

const startPlay = (request, options) =>
  startScene((session) => playGames(session, { mode: 'gems', level, ...request }), options);
const startResume = (directory, mode) =>
  startScene((session) => resumeLatestGame(session, mode), {
    directory,
  });

/** Types one of `keys` per step, then advances the clock to `steps` steps in total. */
async function playKeys(scene, keys, steps) {
  await scene.waitForText('Press an arrow key');
  for (const key of keys) {
    await scene.type(key);
    await scene.clock.advanceTime(100);
  }
  await scene.clock.advanceTime(100 * (steps - keys.length));
  return scene;
}

async function playAndLeave(steps, request, options) {
  const scene = await playKeys(startPlay(request, options), '→', steps);
  await scene.type('\x1b');
  await scene.done;
  return scene;
}

/** Wins the game with `detourCount` detours of two steps each. */
async function winGame(scene, detourCount = 0) {
  await playKeys(scene, `→→→${'↓→↑→'.repeat(detourCount)}`, 30 + 2 * detourCount);
  await scene.waitForText('YOU WIN');
  return scene;
}

const listSavedGames = ({ store, session }) =>
  store.savedGames.list(session.player.ownerId).map(({ score }) => score);

async function flushAndListScores({ store, flush }) {
  await flush();
  return listAllScores(store);
}

describe('a saved game', () => {
  test('is the first menu item, resumes unchanged, and is ranked once with a full replay', async () => {
    const original = await playAndLeave(10);
    const scene = startScene(showTitleScreen, { directory: original.directory });
    await scene.waitForText('► Resume       Gems: 10 points after 10 steps');
    await scene.type('\r');
    await scene.waitForText('Par 30');
    expect(scene.rows.slice(0, 23)).toEqual(original.rows.slice(0, 23));
    await (await playKeys(scene, '→', 20)).waitForText('YOU WIN');
    expect(scene.text).not.toContain('Your best is');
    expect(await flushAndListScores(scene)).toMatchObject([
      { outcome: 'won', score: 20, steps: 30, par: 30 },
    ]);
    expect(await simulateReplay(scene.replays[0])).toMatchObject({ outcome: 'won', steps: 30 });
    expect(listSavedGames(scene)).toEqual([]);
  });

  test('cannot be resumed twice, and survives being resumed and left at once', async () => {
    const { directory } = await playAndLeave(10);
    const first = startResume(directory);
    await first.waitForText('Steps 10');
    await expect(startResume(directory).done).rejects.toThrow('no game to resume');
    await first.type('\x1b');
    await first.done;
    await startResume(directory).waitForText('Steps 10');
    expect(await flushAndListScores(first)).toHaveLength(1);
  });

  test('is listed on the title screen, and remains after another game is lost', async () => {
    const { directory } = await playAndLeave(10);
    await playAndLeave(4, { mode: 'apples' }, { directory });
    await (await playKeys(startPlay({}, { directory }), '↑', 4)).waitForText('GAME OVER');
    const scene = startScene(showTitleScreen, { directory });
    await chooseMenuItems(scene, 'Saved');
    await scene.type('↓\r');
    await scene.waitForText('Steps 10');
  });

  test('is not replaced by a later game of its mode', async () => {
    const first = await playAndLeave(10);
    for (const steps of [1, 3]) await playAndLeave(steps, {}, { directory: first.directory });
    expect(listSavedGames(first)).toMatchObject([{ steps: 3 }, { steps: 1 }, { steps: 10 }]);
  });

  test('is limited to 20, and the menu reports the eviction', async () => {
    const { directory, store } = await playAndLeave(10);
    for (let count = 0; count < 19; count++)
      await playAndLeave(3, { speed: 11 }, { directory, store });
    const scene = startScene(showTitleScreen, { directory, store });
    await chooseMenuItems(scene, 'Play');
    await playKeys(scene, '→', 1);
    await scene.type('\x1b');
    await scene.waitForText('Only 20 games stay saved');
    expect(listSavedGames(scene)).toHaveLength(20);
  });

  test('keeps its player name, and records no replay if resumed for 0 steps', async () => {
    const directory = createTempDirectory();

    await playAndLeave(10, {}, { directory, name: 'ann' });
    const scene = startResume(directory);
    await scene.waitForText('Steps 10');
    await scene.type('\x1b');
    await scene.done;
    expect([await flushAndListScores(scene), scene.replays]).toMatchObject([[{ name: 'ann' }], []]);
  });

  test('keeps its lives and level', async () => {
    const scene = await playKeys(
      startPlay({ mode: 'campaign', level: undefined, firstStage: 2 }),
      '↑',
      25,
    );
    await scene.waitForText('2 lives left');
    scene.session.terminal.keyboard.closeInput();
    await scene.done;
    const resumed = startResume(scene.directory, 'campaign');
    await resumed.waitForText('Press an arrow key');
    expect(resumed.text).toMatch(/♥♥·[^]*Level 3\/12/);
  });

  test('is on disk within 30 seconds of play', async () => {
    const scene = await playKeys(
      startPlay({ mode: 'apples', level: undefined, wrap: true }),
      '→',
      300,
    );
    await scene.flush();
    expect(queryDatabase(scene.directory, 'SELECT holder FROM saved_games')).toHaveLength(1);
  });

  test('that is corrupt shows an error, and keeps its score', async () => {
    const { directory } = await playAndLeave(10);
    queryDatabase(directory, "UPDATE saved_games SET replay = 'damaged'");
    const scene = startScene(showTitleScreen, { directory });
    await chooseMenuItems(scene, 'Resume');
    await scene.waitForText('the saved gems game is damaged');
    expect(await flushAndListScores(scene)).toHaveLength(1);
  });
});

describe('par, medals and ghosts', () => {
  test.each([
    [1, 'Gold'],
    [2, 'Silver'],
    [4, 'Silver'],
    [5, 'Bronze'],
  ])('%i detours earn %s', async (detourCount, medal) => {
    const scene = await winGame(startPlay(), detourCount);
    expect(scene.text).toContain(`${medal} medal: par is 30`);
    expect(scene.text.includes('GOLD')).toBe(medal === 'Gold');
  });

  test('the first frame does not wait for par', async () => {
    const scene = startPlay();
    expect(scene.rows[0]).toMatch(/Steps 0 (?!.*Par)/);
    await scene.waitForText('Par 30');
  });

  test('R plays the same board against a ghost, on the same leaderboard', async () => {
    const scene = await winGame(startPlay(), 2);
    await scene.type('r');
    await playKeys(scene, '→', 12);
    expect(scene.text).toMatch(/─+o ═+►/);
    expect(scene.findHeads()).toHaveLength(1);
    await scene.clock.advanceTime(1800);
    await scene.waitForText('4 steps ahead of');
    expect((await flushAndListScores(scene)).map((score) => score.seed)).toEqual([
      undefined,
      undefined,
    ]);
  });

  test('Enter on a level that places its gems plays against the ghost too', async () => {
    const scene = await winGame(startPlay(), 2);
    await scene.type('\r');
    await playKeys(scene, '→', 12);
    await scene.waitForText('─o');
    await scene.clock.advanceTime(1800);
    await scene.waitForText('4 steps ahead of your best');
    expect(scene.text).toContain('New record');
  });

  test('a board that was won in an earlier session shows its ghost', async () => {
    const { directory } = await winGame(startPlay({ seed: 7 }), 2);
    const scene = startPlay({ seed: 7 }, { directory });
    await playKeys(scene, '→', 12);
    await scene.waitForText('─o');
  });

  test('a Scores row can be replayed and raced, and shows an error if its replay is missing', async () => {
    const { directory } = await winGame(startPlay(), 2);
    const scene = startScene(showTitleScreen, {
      directory,
      name: 'bob',
    });
    await chooseMenuItems(scene, 'Scores');
    await scene.type('\r\r');
    await scene.waitForText('Replay: ada');
    await scene.clock.advanceTime(3400);
    await scene.waitForText('Silver medal: par is 30');
    await scene.type('\x1b');
    await scene.waitForText('HIGH SCORES');
    await scene.type('r');
    await (await winGame(scene)).waitForText('4 steps ahead of the ghost');
    await scene.type('\x1b');
    await scene.waitForText('2 players, 2 games');
    rmSync(join(directory, 'replays'), { recursive: true });
    await scene.type('\r');
    await scene.waitForText('CANNOT START');
  });
});

test('--record saves the best game of a run, and last.replay the last human game', async () => {
  const directory = createTempDirectory();
  const recorder = new ReplayRecorder(directory, join(directory, 'mine'));
  const scene = await winGame(startPlay({}, { directory, recorder }));
  await scene.type('\r');
  await (await playKeys(scene, '↑', 4)).waitForText('GAME OVER');
  const autopilotScene = startPlay({ autopilot: true }, { directory, recorder });
  await autopilotScene.clock.advanceTime(3000);
  await autopilotScene.waitForText('YOU WIN');
  expect(await readReplay(join(directory, 'mine'))).toMatchObject({
    player: 'ada',
    result: { steps: 30 },
  });
  expect(await recorder.readLastReplay()).toMatchObject({
    player: 'ada',
    result: { outcome: 'lost' },
  });
  expect(listSavedGames(scene)).toEqual([]);
});

test('a player who disconnects while a resumed game is replayed can resume it again', async () => {
  const { store, directory } = await playAndLeave(5);
  const disconnected = startScene(
    (session) => {
      let callCount = 0;
      // The first task decodes the replay, and the second plays it.
      const runInBackground = (work) =>
        ++callCount === 2 ? Promise.reject(new QuitError()) : session.runInBackground(work);
      return resumeLatestGame({ ...session, runInBackground });
    },
    { store, directory },
  );
  await disconnected.done;
  const resumed = startScene(resumeLatestGame, { store, directory });
  await resumed.waitForText('Steps 5');
  expect(listAllScores(store)).toMatchObject([{ outcome: 'quit', steps: 5 }]);
});
