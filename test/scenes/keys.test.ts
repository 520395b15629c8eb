import { createKey, UNSEEN_FRAME } from '../../src/keyboard/keys';
import { playGames } from '../../src/scenes/play';
import { showTitleScreen } from '../../src/scenes/pages/title';
import { Profile } from '../../src/store/profiles';
import { launchGame, runCommand, startServer } from '../support/program';
import { openSshTerminal } from '../support/ssh';
import { chooseMenuItems, startScene } from '../support/scene';

const startPlay = (options, request) =>
  startScene(
    (session) => playGames(session, { mode: 'gems', gems: 1, seed: 4, ...request }),
    options,
  );

/** Types one of `keys` per step, and returns the head glyph after each step. */
async function steerAndGetHeadGlyphs(scene, keys) {
  const arrows = [];
  for (const key of keys) {
    await scene.type(key);
    await scene.clock.advanceTime(100);
    arrows.push(scene.findHeads()[0][0]);
  }
  return arrows.join('');
}

test.each(['цфыв', 'ЦФЫВ', 'цфів', 'ςασδ', 'صشسي', 'წასდ', 'ไฟหก', "'שדג", 'лрод', '8426'])(
  '%s steers by default',
  async (keys) => expect(await steerAndGetHeadGlyphs(startPlay(), keys)).toBe('▲◄▼►'),
);

test('on a Russian layout, pause, quit and WASD use the same physical keys', async () => {
  const scene = startPlay({}, { mode: 'duel' });
  await scene.type('ы');
  expect(scene.findHeads()).toEqual(['▼ 5,5', '◄ 32,16']);
  await scene.type('з');
  expect(scene.text).toContain('PAUSED');
  await scene.type('й');
  await scene.done;
});

test.each([
  ['zqsd', 'ZQSD'],
  ['ZQSD', 'zqsd'],
  ['pqr.', 'PQr.'],
  ['вадс', 'ВаДс'],
  ['ıiçş', 'ıiÇŞ'],
])('custom keys %s steer, typed as %s', async (keys, typed) => {
  expect(await steerAndGetHeadGlyphs(startPlay({ keys }), typed)).toBe('▲◄▼►');
});

test('hints and Help show custom keys, and alternatives for overridden keys', async () => {
  expect(startPlay({ keys: 'zqpd' }).rows[24]).toMatch(
    /ZQPD steer +Space pause +R restart +Esc leave +Ctrl-C quit/,
  );
  const scene = startScene(showTitleScreen, { keys: 'zqsd' });
  await chooseMenuItems(scene, 'Help');
  expect(scene.text).toContain('Arrows, ZQSD');
  expect(scene.text).not.toContain('press it twice');
});

test('keys set in Setup are saved to the profile, and invalid keys show an error', async () => {
  const profile = new Profile();
  const scene = startScene(showTitleScreen, { profile });
  await chooseMenuItems(scene, 'Setup', 'Keys');
  await scene.type('zqZd');
  expect(scene.text).toContain('four different characters');
  await scene.type('\rzqsd');
  await scene.waitForText('[ZQSD]');
  expect(await steerAndGetHeadGlyphs(startPlay({ profile }), 'zqsd')).toBe('▲◄▼►');
});

test('a direction key resumes, and is the first turn', async () => {
  const scene = startPlay();
  await scene.type('→p↓');
  await scene.clock.advanceTime(100);
  expect([scene.findHeads(), scene.text.includes('PAUSED')]).toEqual([['▼ 5,6'], false]);
});

test('on UNSEEN_FRAME, Esc leaves but steering keys do not start the game', async () => {
  const scene = startPlay({ keys: 'zqsd' });
  for (const key of 'qs')
    scene.session.terminal.keyboard.pushKey({ ...createKey(key), frame: UNSEEN_FRAME });
  await scene.clock.advanceTime(500);
  expect(scene.findHeads()).toEqual(['► 5,5']);
  scene.session.terminal.keyboard.pushKey({ ...createKey('\x1b'), frame: UNSEEN_FRAME });
  await scene.done;
});

test.each(['zqs', 'zqsdx', 'zqZd', 'zq d', 'zq\x07d'])('--keys %j is rejected', (keys) => {
  const { status, stderr } = runCommand(['--keys', keys]);
  expect([status, stderr]).toEqual([2, expect.stringContaining('four different characters')]);
});

test('a keypad in application mode chooses and steers', async () => {
  const game = launchGame();
  await game.waitForText('► Play');
  game.type('\x1bOM');
  await game.waitForText('Press an arrow key');
  game.type('\x1bOr');
  await game.waitForText('▼');
});

test('--keys works over SSH, and still opens the title', async () => {
  const player = await openSshTerminal((await startServer()).port, `--keys "',.p"`);
  await player.waitForText('► Play');
  player.type('\r');
  await player.waitForText("',.P steer");
  player.type('.');
  await player.waitForText('▼');
});

test.each(['wæøå', 'цфыв'])('the hint for the non-ASCII keys %s is a generic label', (keys) => {
  expect(startPlay({ keys }).rows[24]).toMatch(/←↑↓→ own keys steer/);
});
