import fc from 'fast-check';
import { createAttribute, getBackground, Color, getForeground } from '../../src/screen/attribute';
import { Screen } from '../../src/screen/screen';
import { drawText, drawGlyph } from '../../src/screen/text';
import { detectCapabilities } from '../../src/terminal/capabilities';
import { DiffRenderer } from '../../src/terminal/diff-renderer';
import { ENTER_GAME_MODE } from '../../src/terminal/sequences';
import recorded from '../fixtures/cp437.json';
import { Emulator } from '../support/emulator';
import { getScreenRows } from '../support/scene';

const createEdgeBiasedIndex = (size) =>
  fc.oneof(fc.nat(size - 1), fc.constantFrom(0, 1, size - 2, size - 1));
const writes = fc.array(
  fc.tuple(
    createEdgeBiasedIndex(25),
    createEdgeBiasedIndex(80),
    fc.nat(254),
    fc.nat(127),
    fc.nat(5),
  ),
);

function applyWrites(screen, frame) {
  for (const [row, column, ...rest] of frame) {
    screen.setCursor(row, column);
    screen.writeChar(...rest);
  }
}

test.each([
  [80, 25, 0, 0],
  [80, 24, 0, 0],
  [80, 23, 0, 0],
  [101, 40, 10, 7],
])('on %ix%i, the rendered diffs reproduce video memory', async (columns, rows, left, top) => {
  const property = fc.asyncProperty(fc.array(writes, { minLength: 1 }), async (frames) => {
    const [screen, emulator] = [new Screen(), new Emulator(columns, rows)];
    const renderer = new DiffRenderer({ colorCount: 16, unicode: true }, { columns, rows });
    emulator.write(ENTER_GAME_MODE);
    for (const frame of frames) {
      applyWrites(screen, frame);
      emulator.write(renderer.renderFrame(screen.memory));
    }
    await emulator.flush();
    const actualRows = emulator.rows.slice(top, top + 25).map((row) => row.slice(left, left + 80));
    expect(actualRows).toEqual(getScreenRows(screen).slice(0, rows));
    const miscoloredWords = [...screen.memory.slice(0, rows * 80)].filter((word, index) => {
      const cell = emulator.getCell(top + Math.floor(index / 80), left + (index % 80));
      const isForegroundCorrect =
        cell.getFgColor() === recorded.colours[getForeground(word >> 8)].ansi;
      const isBackgroundCorrect =
        cell.getBgColor() === recorded.colours[getBackground(word >> 8)].ansi;
      return !isBackgroundCorrect || !(isForegroundCorrect || cell.getChars() === ' ');
    });
    expect(miscoloredWords).toEqual([]);
    expect(renderer.renderFrame(screen.memory)).toBe('');
  });
  await fc.assert(property, { numRuns: 25 });
});

test('a small change costs a few bytes', () => {
  const screen = new Screen();
  const renderer = new DiffRenderer({ colorCount: 256, unicode: true }, { columns: 80, rows: 25 });
  drawGlyph(screen, 10, 10, 'a', 2);
  renderer.renderFrame(screen.memory);
  drawGlyph(screen, 10, 10, 'b', 2);
  drawGlyph(screen, 11, 10, 'c', 2);
  expect(renderer.renderFrame(screen.memory)).toBe('\x1b[11;11Hb\x1b[B\bc');
});

/** Returns the output for what `draw` writes on a blank screen. */
function renderChanges(draw, env = {}) {
  const screen = new Screen();
  const renderer = new DiffRenderer(detectCapabilities(env, {}), { columns: 80, rows: 25 });
  renderer.renderFrame(screen.memory);
  draw(screen);
  return renderer.renderFrame(screen.memory);
}

test('each SGR state is set once per frame', () => {
  const bytes = renderChanges((screen) => {
    for (let row = 0; row < 10; row++)
      drawGlyph(screen, row, 0, 'x', row % 2 ? Color.Red : Color.Green);
  });
  expect(bytes.match(/m/g)).toHaveLength(2);
});

test('text of one color is sent contiguously', () => {
  const screen = new Screen();
  drawText(screen, 9, 9, 'GAME OVER', Color.White);
  const renderer = new DiffRenderer(detectCapabilities({}, {}), { columns: 80, rows: 25 });
  expect(renderer.renderFrame(screen.memory)).toContain('GAME OVER');
});

test('an escape sequence separates a block from a different glyph, which it could overlap', () => {
  const bytes = renderChanges((screen) => drawText(screen, 3, 3, ' ▀▀ ▄▀x╫', Color.White));
  expect(
    bytes
      .split(/\x1b\[[\d;]*[A-Za-z]|\x08/)
      .filter(Boolean)
      .sort(),
  ).toEqual([' ', '▀▀', ' ', '▄', '▀', 'x', '╫'].sort());
});

test('the space after a block has another foreground color, which tmux forwards', () => {
  const bytes = renderChanges((screen) => drawText(screen, 3, 3, '▀ ▀', Color.White));
  expect(bytes).toContain('▀\x1b[39m \x1b[38;5;231m▀');
});

test('with 256 colors, the upper half of a block is drawn as background, which leaves no gap', async () => {
  const emulator = new Emulator();
  emulator.write(
    renderChanges((screen) => {
      drawGlyph(screen, 0, 0, '█', Color.White);
      drawGlyph(screen, 0, 1, '▀', createAttribute(Color.White, Color.Green));
    }),
  );
  await emulator.flush();
  const [solid, split] = [emulator.getCell(0, 0), emulator.getCell(0, 1)];
  expect([solid.getChars(), solid.getBgColor()]).toEqual([' ', 231]);
  expect([split.getChars(), split.getBgColor(), split.getFgColor()]).toEqual(['▄', 231, 34]);
});

test('on the Linux console a dark color turns off the bold that a bright one left', () => {
  const draw = (screen) => {
    drawGlyph(screen, 0, 0, 'a', Color.White);
    drawGlyph(screen, 0, 1, 'b', createAttribute(Color.Black, Color.Cyan));
  };
  expect(renderChanges(draw, { TERM: 'linux' })).toContain('a\x1b[46;22;30mb');
});

test('with no color and no Unicode, every word is rendered as plain ASCII', () => {
  const screen = new Screen();
  screen.memory.forEach((_, index) => (screen.memory[index] = (index * 257) & 0x7fff));
  const output = new DiffRenderer(
    { colorCount: 0, unicode: false },
    { columns: 80, rows: 25 },
  ).renderFrame(screen.memory);
  expect(output.replace(/\x1b\[([07]m|[\d;]*[A-DHJ])|\x08/g, '')).toMatch(/^[ -~]{2000}$/);
});

test.each([
  [{ TERM: 'xterm-256color', LANG: 'en_GB.UTF-8' }, {}, 256, true],
  [{ TERM: 'terminal-of-2040' }, {}, 256, true],
  [{ TERM: 'linux', LANG: 'de_DE.utf8' }, {}, 16, true],
  [{ TERM: 'vt100' }, {}, 0, true],
  [{ NO_COLOR: '1' }, {}, 0, true],
  [{ NO_COLOR: '', LC_ALL: '' }, {}, 256, true],
  [{}, { color: false, ascii: true }, 0, false],
  [{ LC_ALL: 'C', LANG: 'C.UTF-8' }, {}, 256, false],
  [{ LC_CTYPE: 'UTF-8', LANG: 'C' }, {}, 256, true],
  ...['en_IN', 'sr_RS@latin', 'de_DE.UTF-8@euro', 'C.utf8'].map((LANG) => [
    { LANG },
    {},
    256,
    true,
  ]),
  ...['POSIX', 'en_US.ISO-8859-1', 'ja_JP.eucJP', 'de_DE@euro'].map((LANG) => [
    { LANG },
    {},
    256,
    false,
  ]),
])('%j with %j has %i colors, Unicode %s', (env, flags, colorCount, unicode) => {
  expect(detectCapabilities(env, flags)).toMatchObject({ colorCount, unicode });
});

test('with 256 colors, no palette entry from 0 to 21 is used, since themes redefine them', () => {
  const output = renderChanges((screen) => {
    for (let attribute = 0; attribute < 128; attribute++)
      drawText(screen, attribute % 25, 4 * Math.floor(attribute / 25), 'x█▀ ', attribute);
  });
  const colors = new Set([...output.matchAll(/[34]8;5;(\d+)/g)].map((match) => Number(match[1])));
  expect(colors.size).toBe(16);
  expect([...colors].filter((color) => color <= 21)).toEqual([]);
});
