import { getOutcome } from '../../src/game/result';
import { parseGame, formatGame, splitRows, startGame, stepGame } from '../support/boards';

const getCrashCauses = (game) => game.snakes.map(({ crash }) => crash?.cause);
const DUEL = { mode: 'duel' };

test('a snake starts with length 3 at (5,5), heading right', () => {
  const game = startGame({ size: { width: 8, height: 6 }, gems: 1 });
  expect(formatGame(game)[5].replace('*', '.')).toBe('...oo>..');
});

test('a step adds a head and drops the tail', () => {
  expect(formatGame(stepGame(parseGame('oo>..*')))).toEqual(['.oo>.*']);
});

test('eating keeps the tail and scores 10', () => {
  const game = stepGame(parseGame('oo>*.*'));
  expect(formatGame(game)).toEqual(['ooo>.*']);
  expect(game.snakes[0].score).toBe(10);
  expect(game.roundOutcome).toBeUndefined();
});

test('the last gem wins', () => {
  expect(getOutcome(stepGame(parseGame('oo>*')))).toBe('won');
});

test('a snake never reverses', () => {
  expect(formatGame(stepGame(parseGame('oo>..*'), 'left'))).toEqual(['.oo>.*']);
});

test.each([
  ['right', 'up'],
  ['down', 'right'],
  ['left', 'down'],
  ['up', 'right'],
])('the %s edge is fatal, and the cell beside it is not', (direction, firstDirection) => {
  const game = parseGame(`
    *......
    .......
    .oo>...
    .......
    .......
  `);
  stepGame(game, firstDirection);
  const stepsToEdge = direction === 'right' || direction === 'left' ? 3 : 2;
  for (let step = 0; step < stepsToEdge; step++) stepGame(game, direction);
  expect(game.roundOutcome).toBeUndefined();
  expect(getCrashCauses(stepGame(game, direction))).toEqual(['wall']);
  expect(getOutcome(game)).toBe('lost');
});

test('an inner wall is fatal', () => {
  expect(getCrashCauses(stepGame(parseGame('*oo>#')))).toEqual(['wall']);
});

test('with wrap, each edge leads to the other', () => {
  const game = parseGame('.oo> .... ..*.', { wrap: true });
  expect(formatGame(stepGame(game))).toEqual(splitRows('>.oo .... ..*.'));
  expect(formatGame(stepGame(game, 'up'))).toEqual(splitRows('o..o .... ^.*.'));
  expect(formatGame(stepGame(game, 'left'))).toEqual(splitRows('o... .... o.*<'));
  expect(formatGame(stepGame(game, 'down'))).toEqual(splitRows('...v .... o.*o'));
});

test('a snake may enter the cell that its tail vacates', () => {
  const game = parseGame(`
    .oo*
    .<o.
  `);
  expect(getCrashCauses(stepGame(game, 'up'))).toEqual([undefined]);
});

test('a snake that collides with itself dies in the same step', () => {
  const game = parseGame(`
    ooo*
    .<o.
  `);
  expect(getCrashCauses(stepGame(game, 'up'))).toEqual(['itself']);
});

test('a crash takes precedence over a win', () => {
  expect(getOutcome(stepGame(parseGame('oo>#')))).toBe('lost');
});

test('an eaten apple is replaced on a free cell', () => {
  const game = parseGame(
    `
    oo>*
    ooo.
  `,
    { mode: 'apples' },
  );
  expect(formatGame(stepGame(game))).toEqual(splitRows('ooo> ooo*'));
  expect(getOutcome(stepGame(game, 'down'))).toBe('won');
});

test('heads that meet both die, and the apple between them stays', () => {
  const game = stepGame(parseGame('oo>*<xx', DUEL));
  expect(getCrashCauses(game)).toEqual(['head-on', 'head-on']);
  expect(game.roundOutcome).toBe('drawn');
  expect(game.food.size).toBe(1);
  expect(game.snakes.map(({ score, body }) => [score, body.length])).toEqual([
    [0, 3],
    [0, 3],
  ]);
});

test('heads that swap both die', () => {
  expect(getCrashCauses(stepGame(parseGame('oo><xx*', DUEL)))).toEqual(['head-on', 'head-on']);
});

test("a rival's tail vacates its cell, unless the rival eats", () => {
  expect(getCrashCauses(stepGame(parseGame('oo>xx>.*', DUEL)))).toEqual([undefined, undefined]);
  const game = stepGame(parseGame('oo>xx>*.', DUEL));
  expect(getCrashCauses(game)).toEqual(['rival', undefined]);
  expect(game.roundOutcome).toBe('lost');
  expect(game.wins).toEqual([0, 1]);
});
