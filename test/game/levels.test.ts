import fc from 'fast-check';
import { getCellX, getCellY } from '../../src/game/board';
import { findBuiltInLevel, getCampaignLevels } from '../../src/game/campaign';
import { generateDailyLevel } from '../../src/game/daily';
import { buildTerrain } from '../../src/game/level';
import { LevelError, parseLevel } from '../../src/game/level-parser';
import { formatGame, splitRows, startGame, stepGame } from '../support/boards';

const parseText = (text) => parseLevel(text, 'file');
const createLevel = (drawing) => parseText(splitRows(drawing).join('\n'));
const startLevel = (drawing, options) => startGame({ level: createLevel(drawing), ...options });

const DRAWING = '  ####\n#  @ *\n\n#\n';
const EXPECTED_ROWS = ['..####', '#..@.*', '......', '#.....'];

test.each([
  ['as typed', DRAWING],
  ['with CRLF', DRAWING.replaceAll('\n', '\r\n')],
  ['with CR alone', DRAWING.replaceAll('\n', '\r')],
  ['with surrounding blank lines', `\n  \n${DRAWING}\n\n`],
  ['with spaces at line ends', DRAWING.replaceAll('\n', '    \n')],
  ['with dots for floor', EXPECTED_ROWS.join('\n')],
  ["in nSnake's format", `; note\n# note\nauthor = A\n\nstart\n${DRAWING}end\n`],
  ['with uppercase keywords', `START \n\n${DRAWING}\n End`],
])('a drawing parses identically %s', (_, text) => {
  expect(parseText(text)).toEqual({ name: 'file', rows: EXPECTED_ROWS });
});

test('a header names the level, and control codes are dropped from the name', () => {
  expect(parseText(`Name = A=\x1b[2JB\nstart\n${DRAWING}end`).name).toBe('A=[2JB');
});

test.each([
  ['', 1, 'no @'],
  ['\n....\n....', 2, 'no @'],
  ['.@..\n....\n..@.', 3, 'a second @; the first is on line 1'],
  ['.@..\n.\t..', 2, 'a tab in column 2'],
  ['.@..\n..x.', 2, '"x" (U+0078) in column 3'],
  ['\ufffd\ufffd.\0@\0', 1, 'UTF-8'],
  [`.@..\n${'.'.repeat(79)}`, 2, '79 columns'],
  [`.@..${'\n....'.repeat(44)}`, 45, '45 rows'],
  ['start\n.@.#.\n...#*\nend', 3, 'the * in column 5 cannot be reached'],
  ['#@#', 1, 'walled in'],
  ['..@...', 1, 'dead end'],
  ['\nstart\n.@..\n....', 2, 'no "end"'],
  ['hello\nstart\n.@..\n....\nend', 1, 'key = value'],
  ['name = A\n.@..\n....', 1, 'between "start" and "end"'],
])('%j is rejected at line %i: %s', (text, line, reason) => {
  expect(() => parseText(text)).toThrow(
    expect.objectContaining({ line, message: expect.stringContaining(reason) }),
  );
});

test('any text is either rejected with a line number, or starts a game with food', async () => {
  const drawing = fc.string({
    unit: fc.constantFrom(...'....##*\n\n'),
    maxLength: 30,
    size: 'max',
  });
  await fc.assert(
    fc.property(drawing, drawing, (before, after) => {
      let level;
      try {
        level = parseText(`${before}@${after}`);
      } catch (error) {
        return error instanceof LevelError && error.line > 0;
      }
      const game = startGame({ level });
      return game.food.size > 0 && !stepGame(game).snakes[0].crash;
    }),
    { numRuns: 2000 },
  );
});

test.each([
  ['straight behind', '...@.* ......', '.oo>.* ......'],
  ['bent', '#.@.* #....', '#o>.* #o...'],
  ['stacked', '#@..* ##...', '#>..* ##...'],
  ['behind a head that faces a free side', '..@# ...* ....', 'oov# ...* ....'],
])('the initial body is %s', (_, drawing, expected) => {
  const game = startLevel(drawing);
  expect(formatGame(game)).toEqual(splitRows(expected));
  expect(game.snakes[0].body).toHaveLength(3);
});

test('a stacked body unfolds, and a bent one cannot be turned into', () => {
  expect(formatGame(stepGame(stepGame(startLevel('#@..* ##...'))))[0]).toBe('#oo>*');
  expect(formatGame(stepGame(startLevel('#@.* #... #...'), 'down'))[0]).toBe('#o>*');
});

test('a stacked snake does not reverse either', () => {
  expect(stepGame(startLevel('#@..* ##...'), 'left').snakes[0].heading).toBe('right');
});

test('no gem spawns in an unreachable cell or a dead end', () => {
  const game = startLevel(
    `
    ..@.....
    ....####
    ....#..#
    .##.#..#
    .#######
  `,
    { gems: 9 },
  );
  expect(formatGame(game)).toEqual(splitRows('oo>*.... ****#### ****#..# .##.#..# .#######'));
});

test('--gems is rejected for a level that places its own', () => {
  expect(() => startLevel('..@.* .....', { gems: 2 })).toThrow('places its own gems');
});

test('the campaign has twelve different levels, found by case-insensitive name', () => {
  expect(new Set(getCampaignLevels().map(({ rows }) => rows.join())).size).toBe(12);
  expect(findBuiltInLevel('sLaLoM').name).toBe('Slalom');
  expect(findBuiltInLevel('constructor')).toBeUndefined();
});

test.each(getCampaignLevels())('$name passes level file validation', (level) => {
  expect(parseLevel(level.rows.join('\n'), level.name)).toEqual(level);
});

test('on a wrapping board two cells high, up and down count as one neighbor', () => {
  const { foodSpawnCells } = buildTerrain({ name: '', rows: ['@..#.#', '.....#'] }, true);
  expect(foodSpawnCells).toHaveLength(6);
});

test('a corridor is a dead end, unless it wraps', () => {
  const corridor = { name: '', rows: ['..@...'] };
  expect(buildTerrain(corridor, false).foodSpawnCells).toHaveLength(0);
  expect(buildTerrain(corridor, true).foodSpawnCells).toHaveLength(6);
});

test('a daily board is named for its date, and food can spawn on every floor cell', async () => {
  expect(generateDailyLevel(20822).name).toBe('Daily 2027-01-04');
  expect(generateDailyLevel(20822).rows).not.toEqual(generateDailyLevel(20823).rows);
  await fc.assert(
    fc.property(fc.nat(2 ** 32 - 1), (day) => {
      const level = generateDailyLevel(day);
      const { board, foodSpawnCells, start } = buildTerrain(level, false);
      expect(foodSpawnCells.length).toBe(level.rows.join('').replaceAll('#', '').length);
      expect(foodSpawnCells.length).toBeLessThan(38 * 22 - 10);
      expect(getCellX(board, start.body[2])).toBe(3);
      expect(getCellY(board, start.body[2])).toBe(5);
    }),
  );
});

test("a day's board never changes", () => {
  expect(formatGame(startGame({ mode: 'daily' }, 20822)).join('\n')).toMatchInlineSnapshot(`
   ".*........*...........................
   ......................................
   ...#####..............*...#...........
   ..........................#*.#........
   ...................#####..#..#........
   ...oo>.*...*...#....*..*..#..#.....#..
   ............#..#..........#..#.....#..
   ............#..#.............#....*#..
   ............#..#.............#..*.....
   ............#.........................
   ..######....#............#............
   ............#............#....######..
   .........................#*...........
   ........#.............#..#............
   ..#.....#.............#..#............
   ..#.....#..#..........#..#............
   ..#.....#..#..........#...............
   .......*#..#..#####...................
   ........#..#..........................
   ...........#..................#####...
   ...............**.....................
   ........................*............."
  `);
});
