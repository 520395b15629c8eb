import { join } from 'node:path';
import { parseLevel } from '../../src/game/level-parser';
import { playGames } from '../../src/scenes/play';
import { watchReplay } from '../../src/scenes/replay';
import { ExitMessages } from '../../src/session/exit-messages';
import { startGame } from '../support/boards';
import { createTempFile } from '../support/program';
import { simulateReplay, createReplay, createScore } from '../support/scores';
import { listAllScores, openStoreWithScores } from '../support/store';
import { FakeClock, startScene } from '../support/scene';
import { waitUntil } from '../support/wait';
import { runRight, winRound } from '../support/gameplay';
import { Lobby } from '../../src/multiplayer/lobby';

const level = parseLevel('..@.*.*..\n*........', 'Strip');
/** With over 100 gems it has no par, so its Best is a score. */
const levelWithNoPar = parseLevel(`..@.*.*..${'\n*********'.repeat(12)}`, 'Field');
const startPlay = (request, overrides) =>
  startScene((session) => playGames(session, { mode: 'gems', ...request }), overrides);

async function flushAndListScores({ store, flush }) {
  await flush();
  return listAllScores(store);
}

test('a first or equal score is not a record, and Best is updated', async () => {
  const scene = await runRight(startPlay({ level: levelWithNoPar }), 9);
  await scene.waitForText('the first on this leaderboard');
  expect(scene.text).not.toContain('record');
  expect(scene.text).toMatch(/GAME OVER[^]*hit the wall[^]*20 points in 7 steps/);
  await scene.type('\r');
  expect(scene.rows[0]).toMatch(/Score 0 .*Best 20/);
  await (await runRight(scene, 9)).waitForText('Your best is 20 points');
  expect(scene.text).not.toContain('record');
  expect(await flushAndListScores(scene)).toMatchObject([
    { name: 'ada', outcome: 'lost' },
    { score: 20 },
  ]);
});

test.each([
  ['Esc', (scene) => scene.type('\x1b')],
  ['Q, Q', (scene) => scene.type('qq')],
  ['a disconnect', (scene) => scene.session.terminal.keyboard.closeInput()],
])('a game ended by %s keeps its score and its replay', async (_, endGame) => {
  const scene = await runRight(startPlay({ level }), 3);
  await endGame(scene);
  await scene.done;
  expect(await flushAndListScores(scene)).toMatchObject([{ outcome: 'quit', score: 10, steps: 3 }]);
  expect(await simulateReplay(scene.replays[0])).toEqual({
    outcome: 'quit',
    score: 10,
    steps: 3,
    length: 4,
  });
});

test('a game with no score is not saved', async () => {
  const scene = await runRight(startPlay({ level }), 1);
  await scene.type('\x1b');
  await scene.done;
  expect(await flushAndListScores(scene)).toEqual([]);
});

test('an unwritable data directory is reported, and play continues', async () => {
  const scene = await runRight(
    startPlay({ level }, { directory: join(createTempFile(''), 'data') }),
    9,
  );
  await scene.waitForText('Score not saved: not a directory');
  await scene.type('\r');
  await scene.waitForText('Press an arrow key');
});

test('the first frame has the best score, however many games are stored', async () => {
  const first = await runRight(startPlay({ level: levelWithNoPar }), 9);
  await first.waitForText('GAME OVER');
  const { directory } = openStoreWithScores(Array(2000).fill((await flushAndListScores(first))[0]));
  expect(startPlay({ level: levelWithNoPar }, { directory }).rows[0]).toContain('Best 20');
});

test("the autopilot's games are recorded, but never ranked", async () => {
  const scene = startPlay({ level, autopilot: true });
  await scene.clock.advanceTime(5000);
  await scene.waitForText('YOU WIN');
  expect([await flushAndListScores(scene), scene.replays[0].player]).toEqual([[], 'Autopilot']);
});

test('clearing a level saves the progress, and the score carries over', async () => {
  const scene = startPlay({ mode: 'campaign', seed: 1 });
  await winRound(scene, startGame({ mode: 'campaign' }, 1));
  await scene.waitForText('Next: Orchard');
  const [score] = /Score \d+/.exec(scene.text);
  await waitUntil(() => scene.session.player.profile.getData().campaignLevel === 2);
  await scene.type('\r');
  await scene.waitForText('Level 2/12');
  expect(scene.rows[0]).toContain(score);
});

test('a daily game produces a share line, and is ranked under its start date', async () => {
  const dateNowSpy = jest.spyOn(Date, 'now').mockReturnValue(Date.parse('2127-03-04T23:59:00Z'));
  const scene = startPlay({ mode: 'daily' });
  dateNowSpy.mockReturnValue(Date.parse('2127-03-05T00:01:00Z'));
  const referenceGame = startGame({ mode: 'daily' }, 57_405);
  await winRound(scene, referenceGame);
  await scene.waitForText('YOU WIN');
  const line = `snake-tui daily 2127-03-04: won gold in ${referenceGame.steps} steps, par ${referenceGame.steps}`;
  expect(scene.text).toContain(line);
  expect(scene.text).toContain('Streak: 1 day');
  // Past midnight, Enter opens another day's board, and Q leaves it unplayed.
  await scene.type('\rq');
  await scene.done;
  dateNowSpy.mockRestore();
  expect(scene.session.exitMessages.listShareLines()).toEqual([line]);
  expect(await flushAndListScores(scene)).toMatchObject([{ mode: 'daily', seed: 57_405 }]);
});

test("the daily board shows yesterday's streak", async () => {
  const day = Math.floor(Date.now() / 86_400_000);
  const createDailyWin = (seed) =>
    createScore({ mode: 'daily', outcome: 'won', seed, date: new Date(seed * 86_400_000) });
  const { directory } = openStoreWithScores([day - 4, day - 2, day - 1].map(createDailyWin));
  const dateNowSpy = jest.spyOn(Date, 'now').mockReturnValue(day * 86_400_000);
  expect(startPlay({ mode: 'daily' }, { directory }).rows[23]).toContain('Streak 2');
  dateNowSpy.mockRestore();
});

test('a duel ends at three round wins, is not ranked, and can be replayed', async () => {
  const scene = startPlay({ mode: 'duel', seed: 1 });
  for (let round = 0; round < 3; round++) {
    await scene.waitForText('Get ready: 3');
    await scene.type('w');
    await scene.clock.advanceTime(2400 + 700);
    await scene.waitForText('WASD hit the wall');
    if (round < 2) await scene.type('\r');
  }
  await scene.waitForText(`The duel goes to Arrows`);
  expect(await flushAndListScores(scene)).toEqual([]);

  const replayScene = startScene((session) => watchReplay(session, scene.replays[0]));
  await replayScene.clock.advanceTime(10_000);
  await replayScene.waitForText('Player 1 0 - 3 Player 2');
});

test('the result dialog does not cover a crash in the middle of the screen', async () => {
  const scene = await runRight(startPlay({ level: parseLevel('..@.#...\n*.......', '') }), 4);
  await scene.waitForText('GAME OVER');
  expect(scene.text).toContain('══XX');
});

test('the share line reports the best attempt', () => {
  const exitMessages = new ExitMessages();
  for (const score of [30, 90, 50])
    exitMessages.addDailyGame({ id: `${score}`, score: createScore({ score, seed: 1 }) });
  expect(exitMessages.listShareLines()).toEqual([expect.stringContaining('90 points')]);
});

test.each([undefined, 7])("a replay of seed %s shows its own leaderboard's best", async (seed) => {
  const scene = await runRight(startPlay({ level: levelWithNoPar, seed }), 9);
  await scene.waitForText('GAME OVER');
  const replayScene = startScene((session) => watchReplay(session, scene.replays[0]), {
    directory: scene.directory,
  });
  expect(replayScene.rows[0]).toContain('Best 20');
});

async function loseDuelToComputer() {
  const scene = startPlay({ mode: 'duel', seed: 1, autopilot: true });
  for (let round = 0; round < 3; round++) {
    await scene.waitForText('Get ready: 3');
    await scene.type('w');
    await scene.clock.advanceTime(2400 + 700);
    if (round < 2) await scene.type('\r');
  }
  await scene.waitForText('The duel goes to Computer');
  return scene;
}

test('losing to the computer shows GAME OVER', async () => {
  expect((await loseDuelToComputer()).text).toContain('GAME OVER');
});

test.each([
  [true, 'GAME OVER'],
  [false, 'Player 2 WINS'],
])('the replay of a lost duel with isOwn %s has the title %s', async (isOwn, title) => {
  const [replay] = (await loseDuelToComputer()).replays;
  const replayScene = startScene((session) => watchReplay(session, replay, isOwn));
  await replayScene.clock.advanceTime(10_000);
  await replayScene.waitForText('Player 1 0 - 3 Player 2');
  expect(replayScene.text).toContain(title);
});

test.each([
  [true, 'YOU WIN'],
  [false, 'ada WINS'],
])('the replay of a win with isOwn %s has the title %s', async (isOwn, title) => {
  const scene = await runRight(startPlay({ level: parseLevel('..@*\n....', '') }), 1);
  await scene.waitForText('YOU WIN');
  const replayScene = startScene((session) => watchReplay(session, scene.replays[0], isOwn));
  await replayScene.clock.advanceTime(100);
  await replayScene.waitForText('Every gem is eaten');
  expect(replayScene.text).toContain(title);
});

test('the status bar shows a gem count only in a mode with gems', () => {
  expect(startPlay({}).rows[0]).toContain('Gems 10');
  expect(startPlay({ mode: 'apples' }).rows[0]).not.toContain('Gems');
});

test('a duel round shows its remaining time, and compares lengths at the time limit', async () => {
  const scene = startPlay({ mode: 'duel', seed: 6, wrap: true, gems: 1 });
  await scene.clock.advanceTime(2400 + 49_900);
  expect(scene.rows[0]).not.toContain('Time');
  await scene.clock.advanceTime(9000);
  expect(scene.rows[0]).toContain('Time 11');
  await scene.clock.advanceTime(1100);
  expect(scene.text).toMatch(/DRAW[^]*Time is up, at lengths 3 and 3/);
});

test('the last level of the campaign ends with a trophy', async () => {
  const scene = startPlay({ mode: 'campaign', seed: 1, firstStage: 11, speed: 1 });
  const referenceGame = startGame({ mode: 'campaign', firstStage: 11 }, 1);
  await winRound(scene, referenceGame, 1000 / 1.55);
  await scene.waitForText('YOU WIN');
  expect(scene.text).toMatch(/█{15}[^]*The campaign is complete[^]*3 lives left/);
});

test('a hosted replay plays at 60 steps a second at most', async () => {
  const replay = createReplay(createScore({ outcome: 'quit', steps: 1000, mode: 'apples' }));
  const clock = new FakeClock();
  const scene = startScene((session) => watchReplay(session, replay), {
    clock,
    lobby: new Lobby(clock, 500),
  });
  await scene.type('++++');
  expect(scene.rows[23]).toContain(' x4 ');
});
