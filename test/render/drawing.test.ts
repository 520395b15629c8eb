import { getCellAt } from '../../src/game/board';
import { clearScreen } from '../../src/render/draw-board';
import { drawFood, drawGhost, drawSnakes } from '../../src/render/draw-pieces';
import { getCellColumn, getLayout, getCellRow } from '../../src/render/layout';
import { GREEN_SNAKE, createRivalStyle, WHITE_SNAKE } from '../../src/render/theme';
import { getBackground, Color, getForeground } from '../../src/screen/attribute';
import { Screen } from '../../src/screen/screen';
import { toAscii } from '../../src/terminal/ascii';
import { parseGame, splitRows, startGame, stepGame } from '../support/boards';
import { getScreenRows } from '../support/scene';

function renderGame(game, { firstStyle = GREEN_SNAKE, rows = 25, ghost, bonus } = {}) {
  const screen = new Screen();
  const getSnakeStyle = (id) => (id === 0 ? firstStyle : createRivalStyle(Color.Yellow));
  const getHeadDirection = (_, snake) => snake.heading;
  const view = { screen, rowCount: rows, getSnakeStyle, getHeadDirection, ghost: () => ghost };
  if (bonus) game.bonus = { cell: getCellAt(game.board, ...bonus) };
  clearScreen(view, game);
  drawGhost(view, game);
  drawFood(view, game);
  drawSnakes(view, game);
  return screen;
}

/** Parses `drawing`, padded to 24 rows so that the board needs half blocks. */
function parseHalfBlockGame(drawing) {
  const rows = splitRows(drawing);
  const emptyRows = Array(24 - rows.length).fill('.'.repeat(rows[0].length));
  return parseGame([...rows, ...emptyRows].join(' '), { mode: 'apples' });
}

/** Returns rows `startY` to `endY` (exclusive), each cell as its color's hexadecimal digit. */
function getPixelRows(screen, { board }, startY, endY) {
  const layout = getLayout(board);
  const getColorDigit = (x, y) => {
    const [row, column] = [getCellRow, getCellColumn].map((getCoordinate) =>
      getCoordinate(layout, getCellAt(board, x, y)),
    );
    const isForeground = ['█', y % 2 ? '▄' : '▀'].includes(getScreenRows(screen)[row][column]);
    const color = (isForeground ? getForeground : getBackground)(
      screen.memory[row * 80 + column] >> 8,
    );
    return color === Color.Black ? '.' : color.toString(16);
  };
  return Array.from({ length: endY - startY }, (_, y) =>
    Array.from({ length: board.width }, (_, x) => getColorDigit(x, startY + y)).join(''),
  );
}

const getFieldRows = (screen) =>
  getScreenRows(screen).flatMap((row) => /▓([^▓]+)▓/.exec(row)?.[1] ?? []);

test('segments show their joints, and two snakes differ without color, also in ASCII', () => {
  const game = parseGame(`
    ooo#.xx
    o.o*..x
    o<o.<xx
  `);
  game.snakes.reverse();
  const rows = getFieldRows(renderGame(game));
  expect(rows).toEqual([
    '╔═══╗ ▒▒  ()()', //
    '║   ║ ♦     ()',
    '║ ◄═╝   ◄─()()',
  ]);
  expect(rows.map((row) => [...row].map(toAscii).join(''))).toEqual([
    '+===+ ##  ()()',
    'H   H *     ()',
    'H <=+   <-()()',
  ]);
});

test('a small board has a thin border, between two full-width bars', () => {
  const rows = getScreenRows(renderGame(startGame({ size: { width: 12, height: 8 } })));
  const widths = rows.map((row) => row.split('▓').length - 1);
  const gap = Array(6).fill(0);
  expect(widths).toEqual([80, ...gap, 28, ...Array(8).fill(4), 28, ...gap, 80, 0]);
});

test('a ghost has no arrow, and hides neither food, snake nor the wall that it hits', () => {
  const game = parseGame('...o.. .*.o.# ...v..');
  const ghost = parseGame('...... oooo># ......');
  expect(getFieldRows(renderGame(game, { ghost }))[1]).toBe('──♦ ──║─o ▒▒');
  expect(getFieldRows(renderGame(game, { ghost: stepGame(ghost) }))[1]).toBe('  ♦ ──║─o ▒▒');
});

test('a bonus has its own glyph', () => {
  expect(getFieldRows(renderGame(parseGame('oo>.*.'), { bonus: [5, 0] }))).toEqual([
    '════►   ♦ $$',
  ]);
});

test('in half blocks a ghost is gray, a bonus yellow, and the real pieces keep their colours', () => {
  const [game, ghost] = [parseHalfBlockGame('.*.... ...oo>'), parseHalfBlockGame('oooo>. ......')];
  const screen = renderGame(game, { firstStyle: WHITE_SNAKE, ghost, bonus: [0, 2] });
  expect(getPixelRows(screen, game, 0, 3)).toEqual(['7c777.', '...ff2', 'e.....']);
});

test('in half blocks a snake is white, and shaded only where its segments are side by side', () => {
  const game = parseHalfBlockGame('........ ........ ........ oo>.....');
  const turns = { r: 'right', d: 'down', l: 'left', u: 'up' };
  for (const turn of 'rrrrrdllllddddruuurddd') {
    game.food = new Set([game.board.next[turns[turn]][game.snakes[0].body[0]]]);
    stepGame(game, turns[turn]);
  }
  game.food.clear();
  expect(getPixelRows(renderGame(game, { firstStyle: WHITE_SNAKE }), game, 3, 9)).toEqual([
    'fff77777',
    '...7ffff',
    '...777..',
    '...7f7..',
    '...7f7..',
    '...ff2..',
  ]);
});

describe('in a window of 23 rows', () => {
  const createCrashedGame = (height) => {
    const game = startGame({ size: { width: 38, height }, gems: 1 });
    while (!game.roundOutcome) stepGame(game, 'down');
    return game;
  };

  test('a dotted line replaces the bottom wall, and a crash into it is marked one row up', () => {
    expect(getScreenRows(renderGame(createCrashedGame(22), { rows: 23 }))[22]).toMatch(
      /^▓▓\.+XX\.+▓▓$/,
    );
    expect(getScreenRows(renderGame(createCrashedGame(22), { rows: 24 }))[22]).toMatch(
      /^▓▓ +║ +▓▓$/,
    );
  });

  test('a crash is marked in half blocks too', () => {
    const game = createCrashedGame(44);
    expect(getPixelRows(renderGame(game, { rows: 23 }), game, 43, 44)[0]).toMatch(/^\.+d\.+$/);
  });

  test('an edge that wraps has no line', () => {
    expect(getScreenRows(renderGame(startGame({ wrap: true }), { rows: 23 }))[22]).not.toContain(
      '.',
    );
  });
});

test.each([
  [38, 22, { row: 6, column: 12 }, 76, 22],
  [8, 6, { row: 14, column: 42 }, 16, 6],
  [39, 22, { row: 6, column: 25 }, 39, 22],
  [78, 22, { row: 6, column: 6 }, 78, 22],
])('%ix%i is centered, with no gap inside the border', (width, height, head, columns, rows) => {
  const screen = renderGame(startGame({ size: { width, height } }));
  expect(getScreenRows(screen)[head.row][head.column]).toBe('►');
  expect(getFieldRows(screen).map((row) => row.length)).toEqual(Array(rows).fill(columns));
});

test('half blocks give each cell its own color, and the border fills an unused half', () => {
  const rows = ['..*.....', '.oo>....', '...*....', ...Array(20).fill('........')];
  const screen = renderGame(parseGame(rows.join(' '), { mode: 'apples' }), {
    firstStyle: WHITE_SNAKE,
  });
  const getHalfColors = (row, column) => {
    const word = screen.memory[row * 80 + column];
    const pair = [getForeground(word >> 8), getBackground(word >> 8)];
    return getScreenRows(screen)[row][column] === '▄' ? pair.reverse() : pair;
  };
  expect([
    getHalfColors(6, 37),
    getHalfColors(6, 38),
    getHalfColors(6, 39),
    getHalfColors(7, 39),
    getHalfColors(17, 39),
  ]).toEqual([
    [Color.Black, Color.White],
    [Color.Red, Color.White],
    [Color.Black, Color.Green],
    [Color.LightRed, Color.Black],
    [Color.Black, Color.Blue],
  ]);
});
