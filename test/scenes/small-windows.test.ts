import { playGames } from '../../src/scenes/play';
import { showTitleScreen } from '../../src/scenes/pages/title';
import { Lobby } from '../../src/multiplayer/lobby';
import { launchGame } from '../support/program';
import { chooseMenuItems, FakeClock, startScene } from '../support/scene';

const startPlay = (rows, request, options) =>
  startScene((session) => playGames(session, { mode: 'gems', seed: 4, ...request }), {
    rowCount: rows,
    ...options,
  });

describe.each([23, 24])('on %i rows', (rows) => {
  test('a player sees the start prompt and every key hint', async () => {
    const scene = startPlay(rows, { mode: 'campaign' });
    expect(scene.text).toMatch(/Lives ♥♥♥[^]*Level 1\/12 Meadow.*Press an arrow key/);
    await scene.type('→p');
    expect(scene.text).toMatch(/WASD HJKL steer[^]*P resume +R restart +Esc leave +Q quit/);
  });

  test('a spectator sees every key hint', () => {
    expect(startPlay(rows, { autopilot: true }).text).toMatch(
      /P pause +\. step +\+ - speed +Esc leave/,
    );
  });

  test('an arena shows player names and key hints, and Q needs confirmation', async () => {
    const clock = new FakeClock();
    const scene = startPlay(
      rows,
      { mode: 'arena', seed: undefined },
      { clock, lobby: new Lobby(clock, 500) },
    );
    await clock.advanceTime(200);
    expect(scene.text).toMatch(/Esc leave[^]*ada 0 +█Autopilot/);
    await clock.advanceTime(1200);
    await scene.type('q');
    expect(scene.text).toContain('Press Q again');
  });

  test.each(['Scores', 'Setup', 'Help'])('%s shows the Esc hint', async (label) => {
    const scene = startScene(showTitleScreen, { rowCount: rows });
    expect(scene.rows.at(-1)).toContain('Enter choose');
    await chooseMenuItems(scene, label);
    expect(scene.rows.at(-1)).toContain('Esc');
  });
});

test('on 23 rows no text covers the field while the snake moves', async () => {
  const scene = startPlay(23);
  await scene.type('→');
  expect(scene.rows.slice(1).join()).not.toMatch(/[a-z]/);
});

test('the built game plays in 80x23', async () => {
  const game = launchGame('--speed 60', { rows: 23 });
  await game.waitForText('Press an arrow key');
  game.type('s');
  await game.waitForText('GAME OVER');
  expect(game.rows[22]).toContain('X');
});

test('a crash into the top wall does not shift the status bar labels', async () => {
  const scene = startPlay(25, { gems: 1 });
  const getLabelColumns = () =>
    ['Score', 'Length', 'Gems'].map((word) => scene.rows[0].indexOf(word));
  const expectedColumns = getLabelColumns();
  await scene.type('→');
  await scene.clock.advanceTime(300);
  await scene.type('↑');
  await scene.clock.advanceTime(1000);
  await scene.waitForText('GAME OVER');
  expect(getLabelColumns()).toEqual(expectedColumns);
  expect(scene.memory[18] >> 12).toBe(4);
});

test('a terminal with wide glyphs is detected, and drawn in ASCII', async () => {
  const game = launchGame('--gems 3', { responseDelayMs: 1e6 });
  await game.waitForText('►');
  game.type('\x1b[2;7R\x1b[0n');
  await game.waitForText('===>');
  expect(game.text).not.toMatch(/[^\n -~]/);
});
