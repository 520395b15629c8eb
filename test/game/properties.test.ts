import fc from 'fast-check';
import { getDirectionTo } from '../../src/game/board';
import { DIRECTIONS } from '../../src/game/direction';
import { isFatalMove, isReversal } from '../../src/game/move';
import { nextRandomInt, createRandomState } from '../../src/game/random';
import { copyGame, isAlive, isMoving, findSnake } from '../../src/game/state';
import { CommandLog } from '../../src/game/command-log';
import { formatGame, startGame, stepGame } from '../support/boards';

const soloOptions = fc.record({
  mode: fc.constantFrom('gems', 'apples'),
  size: fc.record({
    width: fc.integer({ min: 8, max: 11 }),
    height: fc.integer({ min: 6, max: 9 }),
  }),
  gems: fc.integer({ min: 1, max: 45 }),
  wrap: fc.boolean(),
  seed: fc.nat(),
});
const arcadeOptions = soloOptions.map((options) => ({ ...options, mode: 'arcade' }));
const commands = fc.array(fc.constantFrom(...DIRECTIONS), { minLength: 30, maxLength: 120 });

const MAX_STEPS = 400;

/** Rarely fatal, so that games run long. In an arena, snakes also join and leave. */
function chooseRandomCommands(game, generator) {
  const isArena = game.mode.players === 'arena';
  return Array.from({ length: isArena ? 6 : 1 }, (_, id) => {
    const snake = findSnake(game, id);
    if (!snake) return nextRandomInt(generator, 10) === 0 ? 'join' : undefined;
    if (isArena && nextRandomInt(generator, 150) === 0)
      return nextRandomInt(generator, 2) ? 'leave' : 'join';
    const isSafe = (direction) =>
      !isReversal(game.board, snake, direction) && !isFatalMove(game, snake, direction);
    const directions =
      isMoving(game, snake) && nextRandomInt(generator, 1000)
        ? DIRECTIONS.filter(isSafe)
        : DIRECTIONS;
    return directions[nextRandomInt(generator, directions.length)];
  });
}

function findViolatedInvariants({ board, snakes, food, occupied, mode, setup }) {
  const cells = snakes.flatMap(({ body }) => body);
  const isContiguous = ({ body }) =>
    body.slice(1).every((cell, index) => getDirectionTo(board, cell, body[index]));
  const freeCellCount = board.width * board.height - cells.length;
  const expectedFoodCount = mode.food === 'gem' ? setup.gems - snakes[0].score / 10 : setup.gems;
  const extraFoodCount = food.size - Math.min(expectedFoodCount, freeCellCount);
  const invariants = {
    'each snake is contiguous': snakes.every(isContiguous),
    'length follows score':
      setup.rules.keepsScore ||
      snakes.filter(isAlive).every((snake) => snake.body.length === 3 + snake.score / 10),
    'ids are unique': new Set(snakes.map(({ id }) => id)).size === snakes.length,
    'no cell is shared': cells.every((cell) => occupied[cell] === 1),
    'no other cell is occupied': occupied.reduce((sum, count) => sum + count) === cells.length,
    'no food lies on a snake': !cells.some((cell) => food.has(cell)),
    'the food count is correct':
      extraFoodCount >= 0 && extraFoodCount <= (setup.rules.maxExtraFood ?? 0),
  };
  return Object.keys(invariants).filter((name) => !invariants[name]);
}

const arenaOptions = fc.constant({ mode: 'arena' });

test.each([
  ['in solo modes', soloOptions, 1, 50],
  ['in an arena', arenaOptions, 6, MAX_STEPS],
])(
  'invariants hold throughout a long game %s',
  async (_, optionsArbitrary, maxSnakeCount, medianSteps) => {
    const [stepCounts, snakeCounts] = [[], new Set()];
    await fc.assert(
      fc.property(optionsArbitrary, fc.nat(), (options, seed) => {
        const [game, generator] = [startGame(options, seed), createRandomState(seed)];
        while (
          game.steps < MAX_STEPS &&
          !stepGame(game, ...chooseRandomCommands(game, generator)).roundOutcome
        ) {
          snakeCounts.add(game.snakes.length);
          const violations = findViolatedInvariants(game);
          if (violations.length > 0)
            throw new Error(`at step ${game.steps}, violated invariants: ${violations.join(', ')}`);
        }
        stepCounts.push(game.steps);
      }),
      { numRuns: 40 },
    );
    expect(Math.max(...snakeCounts)).toBe(maxSnakeCount);
    expect(stepCounts.sort((a, b) => a - b)[20]).toBeGreaterThanOrEqual(medianSteps);
  },
);

test('advancing a copy does not mutate the original, and both reach the same state', async () => {
  const optionsArbitrary = fc.oneof(
    soloOptions,
    arcadeOptions,
    arenaOptions,
    fc.constant({ mode: 'duel' }),
  );
  await fc.assert(
    fc.property(optionsArbitrary, fc.nat(), fc.nat(100), (options, seed, copyStep) => {
      const playUntilStep = (game, generator, steps) => {
        while (!game.roundOutcome && game.steps < steps)
          stepGame(game, ...chooseRandomCommands(game, generator));
        return game;
      };
      const original = playUntilStep(startGame(options, seed), createRandomState(seed), copyStep);
      const before = structuredClone(original);
      const copy = playUntilStep(copyGame(original), createRandomState(1), copyStep + 100);
      const serializeGame = (game) => JSON.stringify({ ...game, board: 0, food: [...game.food] });
      expect(serializeGame(original)).toBe(serializeGame(before));
      expect(serializeGame(playUntilStep(original, createRandomState(1), copyStep + 100))).toBe(
        serializeGame(copy),
      );
    }),
    { numRuns: 40 },
  );
});

test('CommandLog returns the commands of six snakes', async () => {
  const command = fc.constantFrom(undefined, 'join', 'leave', ...DIRECTIONS);
  const steps = fc.array(fc.tuple(...Array(6).fill(command)), { maxLength: 600, size: 'max' });
  await fc.assert(
    fc.property(steps, (expectedCommands) => {
      const commandLog = new CommandLog();
      for (const commands of expectedCommands) commandLog.append(commands);
      expect(
        expectedCommands.map((commands, index) =>
          commands.map((_, id) => commandLog.getCommand(index, id)),
        ),
      ).toEqual(expectedCommands);
    }),
    { numRuns: 10 },
  );
});

test('isFatalMove predicts the outcome of applyRules', async () => {
  await fc.assert(
    fc.property(fc.oneof(soloOptions, arcadeOptions), commands, (options, turns) => {
      const game = startGame(options);
      const [snake] = game.snakes;
      for (const turn of turns) {
        if (game.roundOutcome || isReversal(game.board, snake, turn)) continue;
        const isPredictedFatal = isFatalMove(game, snake, turn);
        expect(stepGame(game, turn).roundOutcome === 'lost').toBe(isPredictedFatal);
      }
    }),
  );
});

test('a game is a function of its setup and commands', async () => {
  await fc.assert(
    fc.property(soloOptions, commands, (options, turns) => {
      const playGame = (defaultSeed) =>
        turns.reduce(
          (game, turn) => (game.roundOutcome ? game : stepGame(game, turn)),
          startGame(options, defaultSeed),
        );
      expect(formatGame(playGame(1))).toEqual(formatGame(playGame(2)));
    }),
  );
});

test('every free cell is equally likely to hold a gem', () => {
  const counts = new Map();
  for (let seed = 0; seed < 3000; seed++) {
    for (const cell of startGame({ size: { width: 8, height: 6 }, gems: 3, seed }).food) {
      counts.set(cell, (counts.get(cell) ?? 0) + 1);
    }
  }
  expect(counts.size).toBe(45);
  // 200 each, within four standard deviations.
  expect([...counts.values()].filter((count) => Math.abs(count - 200) > 55)).toEqual([]);
});

test('the random sequence is stable, and adjacent seeds are uncorrelated', () => {
  const generateNumbers = (seed) =>
    Array.from({ length: 4 }, nextRandomInt.bind(null, createRandomState(seed), 1000));
  expect([1, 2, 3, 2 ** 32 - 1].map(generateNumbers)).toMatchInlineSnapshot(`
   [
     [
       314,
       798,
       613,
       75,
     ],
     [
       522,
       469,
       318,
       501,
     ],
     [
       425,
       424,
       11,
       965,
     ],
     [
       858,
       267,
       57,
       195,
     ],
   ]
  `);
});
