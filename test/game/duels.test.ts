import fc from 'fast-check';
import { DIRECTIONS, OPPOSITE_DIRECTION } from '../../src/game/direction';
import { isFatalMove, isReversal } from '../../src/game/move';
import { CLASSIC_RULES } from '../../src/game/modes';
import { nextRandomInt, createRandomState } from '../../src/game/random';
import { getOutcome } from '../../src/game/result';
import { getRemainingRoundSteps } from '../../src/game/rules';
import { createSetup } from '../../src/game/setup';
import { createGame, startNextRound } from '../../src/game/start';
import { copyGame } from '../../src/game/state';
import { parseGame, startGame, stepGame } from '../support/boards';

const WRAPPING_DUEL = { mode: 'duel', wrap: true };

function advanceToStep(game, steps) {
  while (game.steps < steps && !game.roundOutcome) stepGame(game);
  return game;
}

test.each([
  ['ooo>.. xx>... *.....', 'won', [1, 0]],
  ['oo>... xxx>.. *.....', 'lost', [0, 1]],
  ['oo>... xx>... *.....', 'drawn', [0, 0]],
])('after 600 steps of %s the round is %s', (drawing, roundOutcome, wins) => {
  const game = advanceToStep(parseGame(drawing, WRAPPING_DUEL), 599);
  expect(game.roundOutcome).toBeUndefined();
  expect(getRemainingRoundSteps(game)).toBe(1);
  expect(stepGame(game).roundOutcome).toEqual(roundOutcome);
  expect(game.wins).toEqual(wins);
  expect(getRemainingRoundSteps(game)).toBe(0);
  startNextRound(game);
  expect(getRemainingRoundSteps(game)).toBe(600);
});

test('a crash on the last step loses, however long the snake', () => {
  const game = advanceToStep(parseGame('###### ooo>.. xx>... *.....', WRAPPING_DUEL), 599);
  expect(stepGame(game, 'up').roundOutcome).toBe('lost');
});

test('an apple on the last step counts', () => {
  const game = advanceToStep(parseGame('****** oo>... xx>...', WRAPPING_DUEL), 599);
  expect(stepGame(game, 'up').roundOutcome).toBe('won');
});

/** Plays one round per letter of `rounds`: snake 0 wins (W), loses (L) or draws (D). */
function playRounds(game, rounds) {
  for (const round of rounds) {
    expect(getOutcome(game)).toBeUndefined();
    if (game.roundOutcome) startNextRound(game);
    while (!game.roundOutcome) stepGame(game, ...{ W: ['right', 'down'], L: ['up'], D: [] }[round]);
  }
  return [getOutcome(game, 0), getOutcome(game, 1)];
}

test.each([
  ['WLDWLDDDD', ['drawn', 'drawn']],
  ['DDDDDDDDW', ['won', 'lost']],
  ['LWLDDDDDD', ['lost', 'won']],
])('nine rounds end a match: %s', (rounds, outcomes) => {
  expect(playRounds(startGame({ mode: 'duel' }), rounds)).toEqual(outcomes);
});

test('the classic rules limit neither a round nor a match', () => {
  const game = createGame({ ...createSetup({ mode: 'duel' }, 1), rules: CLASSIC_RULES });
  expect(getRemainingRoundSteps(game)).toBe(Infinity);
  expect(playRounds(game, 'DDDDDDDDDDWWW')).toEqual(['won', 'lost']);
});

test('the rules are symmetric: rotating the board by 180° swaps the winner', async () => {
  const roundEndings = new Set();
  const optionsArbitrary = fc.record({ gems: fc.integer({ min: 1, max: 20 }), wrap: fc.boolean() });
  await fc.assert(
    fc.property(optionsArbitrary, fc.nat(), (gameOptions, seed) => {
      const setup = createSetup(
        { mode: 'duel', size: { width: 9, height: 6 }, ...gameOptions },
        seed,
      );
      const game = createGame({ ...setup, rules: { ...setup.rules, roundSteps: 20 } });
      const rotateCells = (cells) => [...cells].map((cell) => game.board.walls.length - 1 - cell);
      const rotatedGame = { ...copyGame(game), food: new Set(rotateCells(game.food)) };
      rotatedGame.foodSpawnCells = rotateCells(game.foodSpawnCells);
      for (const generator = createRandomState(seed); !game.roundOutcome;) {
        const [first, second] = game.snakes.map((snake) => {
          const isSafe = (direction) =>
            !isReversal(game.board, snake, direction) && !isFatalMove(game, snake, direction);
          const safeDirections = DIRECTIONS.filter(isSafe);
          return safeDirections[nextRandomInt(generator, safeDirections.length)];
        });
        stepGame(game, first, second);
        stepGame(rotatedGame, OPPOSITE_DIRECTION[second], OPPOSITE_DIRECTION[first]);
      }
      const getSnakeResults = ({ snakes }) =>
        snakes.map(({ score, crash }) => [score, crash?.cause]);
      expect(rotatedGame.wins).toEqual(game.wins.toReversed());
      expect(getSnakeResults(rotatedGame)).toEqual(getSnakeResults(game).toReversed());
      roundEndings.add(`${game.roundOutcome} ${getRemainingRoundSteps(game) === 0}`);
    }),
  );
  expect(roundEndings.size).toBe(6);
});
