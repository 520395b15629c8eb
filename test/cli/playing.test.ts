import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { KEYS } from '../support/emulator';
import { createTempDirectory } from '../support/directories';
import {
  createTempFile,
  launchGame,
  runCommand,
  startServer,
  readScores,
} from '../support/program';
import { openSshTerminal } from '../support/ssh';

const START_PROMPT = 'Press an arrow key';
const createLevelArgs = (drawing) => ['--speed', '60', '--level', createTempFile(drawing)];

async function launchToPrompt(args, options) {
  const game = launchGame(args, options);
  await game.waitForText(START_PROMPT);
  return game;
}

test.each([24, 25])('on %i rows, game flags open a board that waits for a key', async (rows) => {
  const game = await launchToPrompt('--speed 12 --gems 5', { rows });
  expect(game.rows[0]).toMatch(/Score 0 .* Length 3 .* Gems 5 .* Best -/);
  expect(game.findGlyphs('♦')).toHaveLength(5);
  expect(game.findGlyphs('►◄▲▼')).toEqual([{ glyph: '►', row: 6, column: 12 }]);
  if (rows === 25) await game.waitForText('steer');
  else expect(game.text).not.toContain('steer');
});

test('a won game is saved, and can be restarted, verified and replayed', async () => {
  const game = await launchToPrompt([...createLevelArgs('..@.*.*.'), '--name', 'José']);
  game.type(KEYS.right);
  await game.waitForText(/YOU WIN[^]*20 points in 4 steps[^]*Gold medal/);
  game.type('\r');
  await game.waitForText(/Best 4 [^]*Press an arrow key/);
  game.type('q');
  expect(await game.exited).toBe(0);
  const { directory } = game;
  expect(readScores(directory)).toMatchObject([
    { name: 'José', score: 20, steps: 4, mode: 'gems' },
  ]);
  expect(JSON.parse(runCommand('replay --verify', directory).stdout)).toMatchObject({
    outcome: 'won',
  });
  await launchGame('replay', { directory }).waitForText(/YOU WIN[^]*Replay: José/);
});

test.each([
  ['right', KEYS.right, 6, 78],
  ['top', '\x1bOA', 0, 12],
  ['bottom', 'S', 23, 12],
  ['left', KEYS.up + KEYS.left, 5, 0],
])('a collision with the %s wall is marked on that wall', async (_, keys, row, column) => {
  const game = await launchToPrompt('--speed 60 --gems 1 --seed 4');
  game.type(keys);
  await game.waitForText(/GAME OVER[^]*hit the wall/);
  expect(game.rows[row].slice(column, column + 2)).toBe('XX');
});

test('an invalid byte, unknown escape sequences and a paste are ignored', async () => {
  const game = await launchToPrompt('--speed 1');
  game.type(Buffer.of(0xa3));
  game.type('\x1b[99;9q\x1b]11;quads\x07\x1b[200~Was it a quiet day?\r\x1b[201~');
  game.type(`${KEYS.up}p`);
  await game.waitForText('PAUSED');
  expect(game.findGlyphs('►◄▲▼')).toEqual([{ glyph: '▲', row: 6, column: 12 }]);
});

test('the title screen opens without options, and a game never sends an erase-display sequence', async () => {
  const game = launchGame();
  await game.waitForText('► Play');
  game.type('\r');
  await game.waitForText(START_PROMPT);
  const initialByteCount = game.bytes.length;
  game.type(KEYS.up);
  await game.waitForText('GAME OVER');
  expect(game.bytes.slice(initialByteCount)).not.toMatch(/\x1b\[\d?J/);
});

test('concurrent games in one data directory all save their scores', async () => {
  const directory = createTempDirectory();
  const args = createLevelArgs('..@.*.');
  const games = await Promise.all([1, 2, 3, 4].map(() => launchToPrompt(args, { directory })));
  for (const game of games) game.type(KEYS.right);
  for (const game of games) await game.waitForText('YOU WIN');
  expect(readScores(directory)).toHaveLength(4);
});

test('quitting the daily game prints the share line', async () => {
  const game = await launchToPrompt('--mode daily');
  game.type(KEYS.up);
  await game.waitForText('GAME OVER');
  game.type('q');
  await game.exited;
  expect(game.text.trim()).toMatch(/^snake-tui daily [\d-]{10}: lost with \d+ points in \d steps$/);
});

test('a database write error is reported on the board and after exit', async () => {
  const directory = createTempDirectory();
  mkdirSync(join(directory, 'snake-tui.db'));
  const game = await launchToPrompt(createLevelArgs('..@.*.'), { directory });
  game.type(KEYS.right);
  await game.waitForText(/YOU WIN[^]*Score not saved/);
  game.type('q');
  expect(await game.exited).toBe(0);
  expect(game.text).toContain('snake-tui: Score not saved');
});

describe('terminal capabilities', () => {
  const COLOR_SGR_PATTERN = /\x1b\[(\d+;)*([349]\d|10\d)(;\d+)*m/;

  test.each([
    ['', { TERM: 'linux' }, true, true],
    ['', { TERM: 'teletronic-9000' }, true, true],
    ['', { TERM: 'vt100' }, false, true],
    ['', { NO_COLOR: '1' }, false, true],
    ['--no-color', {}, false, true],
    ['--ascii', {}, true, false],
    ['', { LANG: 'en_GB.ISO-8859-1' }, true, false],
  ])('%j under %j: color %s, Unicode %s', async (flag, env, expectsColor, expectsUnicode) => {
    const game = await launchToPrompt(`--gems 3 ${flag}`, { env });
    expect(game.findGlyphs(expectsUnicode ? '♦►▶' : '*>')).toHaveLength(4);
    game.type(KEYS.up);
    await game.waitForText('GAME OVER');
    expect([COLOR_SGR_PATTERN.test(game.bytes), /[^\0-~]/.test(game.bytes)]).toEqual([
      expectsColor,
      expectsUnicode,
    ]);
  });

  test('TERM=dumb prints a one-line error and exits with status 1', async () => {
    const game = launchGame('', { env: { TERM: 'dumb' } });
    expect(await game.exited).toBe(1);
    expect(game.bytes).toMatch(/^snake-tui: .*TERM=dumb.*\r\n$/);
  });
});

test.each([
  ['arcade', 'Speed 10.0'],
  ['--speed 5 CAMPAIGN', 'Level 1/12'],
  ['daily --date 2026-12-24', /Daily 2026-12-24 +Practice/],
])('the command "%s" shows %s, locally and over SSH', async (args, expected) => {
  await launchGame(args).waitForText(expected);
  await (await openSshTerminal((await startServer()).port, args)).waitForText(expected);
});
