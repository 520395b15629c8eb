import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBuiltInLevel } from '../../../src/game/campaign';
import { MS_PER_DAY } from '../../../src/game/daily';
import { getCategory } from '../../../src/game/leaderboard-category';
import { showLevelsPage } from '../../../src/scenes/pages/levels';
import { showScoresPage } from '../../../src/scenes/pages/scores';
import { showTitleScreen } from '../../../src/scenes/pages/title';
import { startGame } from '../../support/boards';
import { winRound } from '../../support/gameplay';
import { chooseMenuItems, startScene } from '../../support/scene';
import { createScore } from '../../support/scores';
import { listAllScores, openStoreWithScores } from '../../support/store';

afterEach(() => jest.restoreAllMocks());

const startLevel = (name, options) => startGame({ level: findBuiltInLevel(name), ...options });

function createLevelWin(name, steps, { seed, speed, par } = {}) {
  const { setup } = startLevel(name, { seed, speed });
  return createScore({
    ...getCategory(setup, seed !== undefined),
    outcome: 'won',
    score: 10 * setup.gems,
    steps,
    par,
  });
}

describe('the Levels grid', () => {
  test('records a win, offers the next level, and then races the ghost', async () => {
    const scene = startScene(showLevelsPage, { rowCount: 23 });
    await scene.waitForText('Par 66');
    await scene.type('\r');
    await winRound(scene, startLevel('Meadow'));
    await scene.waitForText('Enter next level');
    await scene.type('\r');
    await winRound(scene, startLevel('Orchard'));
    await scene.waitForText('YOU WIN');
    await scene.type('\x1b');
    await scene.waitForText('Gold 2');
    expect(scene.text).toMatch(/Meadow +gold[^]*Best 66 Par 66/);

    await scene.type('\r');
    await winRound(scene, startLevel('Orchard'));
    await scene.waitForText('Tied with your best');
    expect([...scene.store.leaderboards.list()]).toHaveLength(2);
  });

  test.each([
    [
      'any seed of a level that places its gems',
      [createLevelWin('Meadow', 80, { seed: 9 })],
      /Meadow +silver/,
    ],
    [
      'a win with no par',
      [createLevelWin('Meadow', 99, { par: 66 }), createLevelWin('Meadow', 70)],
      /Meadow +gold/,
    ],
    [
      "the grid's seed of a random level",
      [createLevelWin('Orchard', 500, { seed: 1 })],
      /Orchard +bronze/,
    ],
    [
      'no other seed of it',
      [createLevelWin('Orchard', 90, { seed: 2 }), createLevelWin('Orchard', 90)],
      /Won 0 of 12/,
    ],
    ['no other speed', [createLevelWin('Meadow', 66, { speed: 5 })], /Won 0 of 12/],
    ["no other player's win", [{ ...createLevelWin('Meadow', 66), name: 'bob' }], /Won 0 of 12/],
  ])('counts %s', async (_, scores, expected) => {
    const scene = startScene(showLevelsPage, openStoreWithScores(scores));
    await scene.waitForText('Par 218');
    expect(scene.text).toMatch(expected);
  });

  test("lists the player's own levels on the next page, with a preview", async () => {
    const options = openStoreWithScores();
    mkdirSync(join(options.directory, 'levels'));
    writeFileSync(join(options.directory, 'levels/ring.txt'), '.@.#*.\n...#..');
    const scene = startScene(showLevelsPage, options);
    await scene.waitForText('page 1 of 2');
    await scene.type('↓↓↓');
    await scene.waitForText('► ring');
    expect(scene.text).toContain('│ @ █♦ │');
    await scene.type('\r');
    await scene.waitForText('Press an arrow key');
  });
});

test("the title screen shows the streak, and the history each day's medal", async () => {
  const today = Date.parse('2027-03-10') / MS_PER_DAY;
  jest.spyOn(Date, 'now').mockReturnValue((today + 0.5) * MS_PER_DAY);
  const createWin = (day, steps) =>
    createScore({
      mode: 'daily',
      outcome: 'won',
      seed: day,
      steps,
      par: 100,
      date: new Date(day * MS_PER_DAY),
    });
  const scene = startScene(
    showTitleScreen,
    openStoreWithScores([createWin(today - 2, 100), createWin(today - 1, 120)]),
  );
  expect(scene.text).toMatch(/Daily +Streak 2; not won yet; 12 h 0 min left/);
  await chooseMenuItems(scene, 'History');
  expect(scene.text).toMatch(/Mar 8 +Mar 9 +► Mar 10.*\n\S+ +gold +silver +-/);
  await scene.type('←\r');
  expect(scene.rows[23]).toMatch(/Daily 2027-03-09 +Practice/);
});

test("the Scores index groups by mode, lists the player's leaderboards first, and refreshes", async () => {
  const scene = startScene(
    showScoresPage,
    openStoreWithScores([
      createScore({ mode: 'apples', speed: 3 }),
      createScore({ mode: 'apples', speed: 4, name: 'bob' }),
      createScore({ name: 'bob' }),
    ]),
  );
  expect(scene.text).toMatch(
    /Apples.*\n.*speed 3 +1 +50 points.*\n.*speed 4.*\n.*Gems.*\n.*speed 10/,
  );
  await scene.type('\r');
  const score = createScore({ mode: 'apples', speed: 3, name: 'eve' });
  await scene.store.games.saveGame({ id: 'other', score, generation: 0 });
  await scene.clock.advanceTime(2000);
  expect(scene.text).toMatch(/2 players, 2 games[^]*ada[^]*eve/);
  expect(listAllScores(scene.store)).toHaveLength(4);
});
