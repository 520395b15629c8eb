import { CommandLog } from '../../src/game/command-log';
import { MS_PER_DAY } from '../../src/game/daily';
import { parseLevel } from '../../src/game/level-parser';
import { playGames, raceReplay, resumeLatestGame } from '../../src/scenes/play';
import { watchReplay } from '../../src/scenes/replay';
import { startGame } from '../support/boards';
import { runRight, winRound } from '../support/gameplay';
import { startScene } from '../support/scene';
import { createScore } from '../support/scores';
import { listAllScores, openStoreWithScores, queryDatabase } from '../support/store';

afterEach(() => jest.restoreAllMocks());

/** Moving right scores 10 and then wraps indefinitely. */
const ENDLESS_GAME = { level: parseLevel('..@*......\n*.........', 'Ring'), wrap: true };
/** Running right wins in 10 steps. */
const TEN_STEP_GAME = { level: parseLevel('..@.*.......*.\n..............', 'Strip') };

const startPlay = (request, options) =>
  startScene((session) => playGames(session, { mode: 'gems', ...request }), options);
const listSavedGames = ({ store, session }) => store.savedGames.list(session.player.ownerId);

async function leaveGame(scene) {
  await scene.type('\x1b');
  await scene.done;
}

describe('R', () => {
  test('restarts a board with a par immediately, and stores nothing', async () => {
    const scene = await runRight(startPlay(ENDLESS_GAME), 5);
    await scene.type('r');
    expect(scene.text).toMatch(/Score 0 .*Steps 0 [^]*Press an arrow key/);
    await leaveGame(scene);
    expect(listAllScores(scene.store)).toEqual([]);
    expect(listSavedGames(scene)).toEqual([]);
  });

  test('removes the checkpoint of an abandoned attempt', async () => {
    const scene = await runRight(startPlay(ENDLESS_GAME), 210);
    await scene.flush();
    expect(queryDatabase(scene.directory, 'SELECT uid FROM saved_games')).toHaveLength(1);
    await scene.type('r');
    await leaveGame(scene);
    expect(queryDatabase(scene.directory, 'SELECT uid FROM saved_games')).toEqual([]);
  });

  test('saves a long game, as leaving does', async () => {
    const scene = await runRight(startPlay(ENDLESS_GAME), 250);
    await scene.type('r');
    await leaveGame(scene);
    expect(listSavedGames(scene)).toMatchObject([{ score: { steps: 250, score: 10 } }]);
  });

  test('restarts a board with no par only while paused', async () => {
    const scene = await runRight(startPlay({ mode: 'apples', seed: 4 }), 3);
    await scene.type('r');
    expect(scene.findHeads()).toEqual(['► 8,5']);
    await scene.type('p');
    expect(scene.rows[24]).toMatch(/P resume +R restart/);
    await scene.type('r');
    expect(scene.findHeads()).toEqual(['► 5,5']);
  });

  test('makes a random board practice, with a ghost and no new leaderboard', async () => {
    jest.spyOn(Math, 'random').mockReturnValue(0.25);
    const scene = startPlay({ gems: 2 });
    const createReferenceGame = () => startGame({ gems: 2 }, Math.floor(0.25 * (2 ** 32 - 1)));
    await winRound(scene, createReferenceGame());
    await scene.waitForText('YOU WIN');
    await scene.type('r');
    await winRound(scene, createReferenceGame());
    await scene.waitForText('Practice: a random board is ranked only once');
    expect(scene.text).toContain('Tied with your best');
    expect([...scene.store.leaderboards.list()]).toMatchObject([{ gameCount: 1 }]);
  });
});

test('on a board with a par, Best is the fewest steps, and the result names the next medal', async () => {
  const scene = startPlay(TEN_STEP_GAME);
  expect(scene.rows[0]).toContain('Best -');
  for (const key of '→→↓→↑') {
    await scene.type(key);
    await scene.clock.advanceTime(100);
  }
  await runRight(scene, 7);
  await scene.waitForText('Gold needs 11 steps: 1 fewer');
  await scene.type('\r');
  expect(scene.rows[0]).toContain('Best 12');
});

test('the end of a replay offers to race it', async () => {
  const first = await runRight(startPlay(TEN_STEP_GAME), 10);
  await first.waitForText('YOU WIN');
  const scene = startScene((session) => watchReplay(session, first.replays[0]), { name: 'bob' });
  await scene.clock.advanceTime(1000);
  await scene.waitForText('R race it');
  await scene.type('r');
  await runRight(scene, 10);
  await scene.waitForText('Tied with the ghost');
});

describe('pausing', () => {
  async function playWithPauses(stepCount, pauseCount) {
    const scene = startPlay(ENDLESS_GAME);
    for (let count = 0; count < pauseCount; count++)
      await (await runRight(scene, stepCount)).type('p');
    return scene;
  }

  test('at every cell makes the game practice, also after it is resumed', async () => {
    const scene = await playWithPauses(1, 11);
    expect(scene.text).toContain('Practice: paused too often');
    await leaveGame(scene);
    const resumed = startScene((session) => resumeLatestGame(session), {
      directory: scene.directory,
    });
    await resumed.waitForText('Practice');
    await leaveGame(await runRight(resumed, 3));
    expect(listAllScores(scene.store)).toEqual([]);
  });

  test.each([
    [1, 10],
    [100, 25],
  ])('every %i steps, %i times, leaves the game ranked', async (stepCount, pauseCount) => {
    const scene = await playWithPauses(stepCount, pauseCount);
    await leaveGame(scene);
    expect(listAllScores(scene.store)).toHaveLength(1);
  });
});

describe('the daily', () => {
  const TODAY = 21_000;
  beforeEach(() => jest.spyOn(Date, 'now').mockReturnValue((TODAY + 0.75) * MS_PER_DAY));

  test('shows the time until its board expires', () => {
    expect(startPlay({ mode: 'daily' }).rows[23]).toContain('6 h 0 min left');
  });

  test.each([-1, 1])('of a day %i from today is practice', async (offset) => {
    const referenceGame = startGame({ mode: 'daily' }, TODAY + offset);
    const ghost = {
      player: 'bob',
      setup: referenceGame.setup,
      commandLog: new CommandLog(),
      result: { outcome: 'quit' },
    };
    const scene = startScene((session) => raceReplay(session, ghost));
    await winRound(scene, referenceGame);
    await scene.waitForText("Practice: only today's daily is ranked");
    expect(listAllScores(scene.store)).toEqual([]);
    expect(scene.session.exitMessages.listShareLines()).toEqual([]);
  });
});

test.each([
  [25, 1],
  [25, 60],
  [23, 1],
  [23, 60],
])('on %i rows, a countdown hides none of %i apples and no snake', (rowCount, gems) => {
  for (let seed = 1; seed <= 20; seed++) {
    const scene = startPlay({ mode: 'duel', seed, gems }, { rowCount });
    expect(scene.text).toContain('Get ready: 3');
    expect(scene.text.match(/♦/g)).toHaveLength(gems);
    expect(scene.findHeads()).toHaveLength(2);
  }
});

test('Arcade doubles its speed by the 40th apple, and ranks each rules revision separately', async () => {
  const oldScore = createScore({ mode: 'arcade', gems: 400, wrap: true, score: 9990 });
  const scene = startPlay(
    { mode: 'arcade', gems: 400, wrap: true },
    openStoreWithScores([oldScore]),
  );
  expect(scene.rows[0]).toMatch(/Speed 10\.0 .*Best 0/);
  expect(40 * startGame({ mode: 'arcade' }).setup.rules.haste).toBeCloseTo(1);
  await leaveGame(await runRight(scene, 20));
  expect(listAllScores(scene.store).map(({ revision }) => revision)).toEqual([2, undefined]);
});
