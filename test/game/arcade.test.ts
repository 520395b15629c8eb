import { getCellAt } from '../../src/game/board';
import { getBonusPoints } from '../../src/game/bonus';
import { isFatalMove, moveSnakes } from '../../src/game/move';
import { getOutcome } from '../../src/game/result';
import { getCurrentSpeed } from '../../src/game/rules';
import { parseGame, formatGame, splitRows, stepGame } from '../support/boards';

const ARCADE = { mode: 'arcade' };

/** Creates an arcade game with a bonus at (`x`, `y`) that expires at step 10. */
function createGameWithBonus(drawing, x, y, options = {}) {
  const game = parseGame(drawing, { ...ARCADE, ...options });
  game.bonus = { cell: getCellAt(game.board, x, y), expiryStep: 10 };
  return game;
}

test('an apple adds three segments, one per step, without applyRules', () => {
  const game = parseGame('oo>**.......', ARCADE);
  const lengths = Array.from(
    { length: 8 },
    () => (moveSnakes(game, []), game.snakes[0].body.length),
  );
  expect(lengths).toEqual([4, 5, 6, 7, 8, 9, 9, 9]);
});

test('the tail of a growing snake does not vacate its cell', () => {
  const game = parseGame('.oo* .<o.', ARCADE);
  game.snakes[0].growth = 1;
  expect(isFatalMove(game, game.snakes[0], 'up')).toBe(true);
  expect(stepGame(game, 'up').snakes[0].crash.cause).toBe('itself');
});

test('each apple increases the speed, up to the maximum', () => {
  const getSpeedAfterTwoApples = (options) =>
    getCurrentSpeed(stepGame(stepGame(parseGame('oo>**...', options))));
  expect(getSpeedAfterTwoApples(ARCADE)).toBeCloseTo(10.5);
  expect(getSpeedAfterTwoApples({ ...ARCADE, speed: 60 })).toBe(60);
  expect(getSpeedAfterTwoApples({ mode: 'apples' })).toBe(10);
});

test('every fifth apple spawns a bonus on a free cell', () => {
  for (let seed = 0; seed < 20; seed++) {
    const game = parseGame('oo>*****..', { ...ARCADE, seed, wrap: true });
    const bonusPoints = Array.from({ length: 5 }, () => getBonusPoints(stepGame(game)));
    expect(bonusPoints).toEqual([0, 0, 0, 0, 22]);
    expect(new Set([...game.food, game.bonus.cell])).toEqual(
      new Set([getCellAt(game.board, 8, 0), getCellAt(game.board, 9, 0)]),
    );
  }
});

test('a bonus loses value each step, expires, and does not respawn until more food is eaten', () => {
  const game = createGameWithBonus('oo>.. *....', 4, 1, { wrap: true });
  const bonusPoints = Array.from({ length: 12 }, () => getBonusPoints(stepGame(game)));
  expect(bonusPoints).toEqual([18, 16, 14, 12, 10, 8, 6, 4, 2, 0, 0, 0]);
  expect(game.bonus).toBeUndefined();
});

test('a bonus scores its current value, and adds neither length nor speed', () => {
  const game = stepGame(stepGame(createGameWithBonus('oo>...*', 4, 0)));
  expect(game.snakes[0].score).toBe(16);
  expect(game.bonus).toBeUndefined();
  expect(getCurrentSpeed(game)).toBe(10);
  expect(formatGame(game)).toEqual(['..oo>.*']);
});

test('an apple does not spawn on a bonus while another cell is free', () => {
  for (let seed = 0; seed < 20; seed++) {
    expect(formatGame(stepGame(createGameWithBonus('oo>*..', 4, 0, { seed, wrap: true })))).toEqual(
      ['ooo>.*'],
    );
  }
});

test('an apple replaces a bonus on the last free cell, so only a full board wins', () => {
  const game = stepGame(createGameWithBonus('oo>* ooo.', 3, 1));
  expect(formatGame(game)).toEqual(splitRows('ooo> ooo*'));
  expect(game.bonus).toBeUndefined();
  expect(getOutcome(stepGame(game, 'down'))).toBe('won');
});
