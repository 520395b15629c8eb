import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { showTitleScreen } from '../../../src/scenes/pages/title';
import { Profile } from '../../../src/store/profiles';
import { createTempDirectory } from '../../support/directories';
import { createScore, formatJsonLines } from '../../support/scores';
import { chooseMenuItems, startScene } from '../../support/scene';
import { waitUntil } from '../../support/wait';
import { MODES } from '../../../src/game/modes';

async function createProfile(settings, campaignLevel) {
  const profile = new Profile();
  await profile.updateData({
    settings: { ...profile.getData().settings, ...settings },
    campaignLevel,
  });
  return profile;
}

test('Enter starts a game, Esc returns to the title, and a second Esc exits', async () => {
  const scene = startScene(showTitleScreen);
  expect(scene.clock.timers.size).toBe(0);
  await scene.type('\r');
  expect(scene.findHeads()).toEqual(['► 5,5']);
  await scene.type('\x1b');
  await scene.waitForText('► Play');
  await scene.type('\x1b');
  expect(scene.ended).toBe(true);
});

test.each([
  [['Apples'], 'Length 3'],
  [['Arcade'], 'Speed 10'],
  [['Campaign'], 'Level 1/12'],
  [['Levels'], 'LEVELS'],
  [['History'], 'DAILY HISTORY'],
  [['Daily'], `Daily 2`],
  [['Duel', 'Keyboard'], 'Arrows'],
  [['Duel', 'Computer'], 'First to 3 vs normal'],
  [['Watch', 'Autopilot'], 'Speed 60'],
  [['Scores'], 'No scores yet'],
  [['Setup'], 'SETUP UTILITY'],
  [['Help'], 'HOW TO PLAY'],
])('%j opens, and Esc returns to the title', async (labels, expectedText) => {
  const scene = startScene(showTitleScreen);
  await chooseMenuItems(scene, ...labels);
  await scene.waitForText(expectedText);
  await scene.type('\x1b');
  await scene.waitForText(`► ${labels[0]}`);
});

test('Continue is offered only past the first level, and starts there', async () => {
  const newPlayerScene = startScene(showTitleScreen);
  await chooseMenuItems(newPlayerScene, 'Campaign');
  expect(newPlayerScene.text).toContain('Level 1/12');
  const scene = startScene(showTitleScreen, { profile: await createProfile({}, 4) });
  await chooseMenuItems(scene, 'Campaign', 'Continue');
  expect(scene.text).toMatch(/♥♥♥[^]*Level 4\/12 Crossroads/);
});

test('Setup shows the command line, and its settings persist to the next session', async () => {
  const directory = createTempDirectory();
  const openTitleScreen = async () => startScene(showTitleScreen, { directory });
  const first = await openTitleScreen();
  await chooseMenuItems(first, 'Setup');
  await first.type('→↓→→↓→→→↓←↓→');
  await first.waitForText('snake-tui --mode apples --speed 12 --gems 3 --size 28x16 --wrap');
  await first.type('↓↓↓↓\rQuentin\x7fé\r');
  await waitUntil(() => !first.text.includes('_'));
  await first.type('q');
  await first.done;

  const second = await openTitleScreen();
  expect(second.text).toContain('Apples: 28x16, 3 apples, speed 12, wrap');
  expect(second.text).toContain('Playing as Quentié');
});

test('a saved size that this terminal cannot draw shows an error', async () => {
  const profile = await createProfile({ size: { width: 30, height: 30 } });
  const scene = startScene(showTitleScreen, { profile, hasHalfBlocks: false });
  await scene.type('\r');
  await scene.waitForText('half blocks');
  await scene.type('\x1b');
  await scene.waitForText('needs a change in Setup');
});

test('leaderboards can be browsed and scrolled, and a long name is truncated', async () => {
  const directory = createTempDirectory();
  const scores = Array.from({ length: 20 }, (_, n) =>
    createScore({ name: `p${n}`, score: 200 - n }),
  );
  const longNameScore = createScore({
    name: 'Ж'.repeat(32),
    guest: true,
    score: 999_990,
    speed: 20,
  });
  writeFileSync(join(directory, 'scores.jsonl'), formatJsonLines([...scores, longNameScore]));
  const scene = startScene(showTitleScreen, { directory });
  await chooseMenuItems(scene, 'Scores');
  await scene.type('\r');
  expect(scene.text).toMatch(/speed 20[^]* 1 {2}[Zh]+#\w+ \(guest\) +999990 +100 +2027-01-02/);
  await scene.type('→');
  expect(scene.text).not.toContain('p19');
  await scene.type('↓'.repeat(19));
  expect(scene.rows[20]).toMatch(/20 {2}p19/);
});

test("a menu item's description includes the level chosen in Setup", async () => {
  expect(startScene(showTitleScreen).text).toMatch(/Arcade +grow fast/);
  const scene = startScene(showTitleScreen, {
    profile: await createProfile({ level: 'Labyrinth' }),
  });
  expect(scene.text).toMatch(/Arcade +Labyrinth: grow fast/);
});

test('the cursor is on the selected menu item', async () => {
  const scene = startScene(showTitleScreen);
  await scene.type('↓');
  const { row, column } = scene.session.terminal.screen.getCursor();
  expect(scene.rows[row].slice(column)).toMatch(/^► Levels/);
});

test('Help explains every mode, par and medals', async () => {
  const scene = startScene(showTitleScreen);
  await chooseMenuItems(scene, 'Help');
  await scene.type('→');
  for (const term of [...Object.values(MODES).map(({ label }) => label), 'Par', 'Medals'])
    expect(scene.text).toContain(` ${term} `);
});
