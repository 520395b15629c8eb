import fc from 'fast-check';
import { getCellAt, getManhattanDistance, getCellX } from '../../src/game/board';
import { getCategoryKey, getCategory } from '../../src/game/leaderboard-category';
import { parseLevel } from '../../src/game/level-parser';
import { getOutcome } from '../../src/game/result';
import { getCurrentSpeed } from '../../src/game/rules';
import { createSetup } from '../../src/game/setup';
import { createGame, startNextRound } from '../../src/game/start';
import { isAlive } from '../../src/game/state';
import { formatGame, startGame, stepGame } from '../support/boards';

const levels = ['..@*.\n*....', '..@*\n....'].map((text) => parseLevel(text, ''));
const createCampaignGame = () => createGame({ ...createSetup({ mode: 'campaign' }, 1), levels });

function finishRound(game, ...commands) {
  while (!game.roundOutcome) stepGame(game, ...commands);
}

test('a lost life keeps the score and the remaining gems; the third ends the campaign', () => {
  const game = createCampaignGame();
  for (const lives of [2, 1]) {
    finishRound(game);
    expect(game.lives).toEqual(lives);
    expect(getOutcome(game)).toBeUndefined();
    startNextRound(game);
    expect(formatGame(game)).toEqual(['oo>..', '*....']);
    expect(game.snakes[0].score).toBe(10);
  }
  finishRound(game);
  expect(getOutcome(game)).toBe('lost');
});

test('a cleared level leads to a faster one, and the last to a win', () => {
  const game = createCampaignGame();
  for (const turn of ['right', 'down', 'left', 'left', 'left']) stepGame(game, turn);
  expect(game.roundOutcome).toBe('won');
  expect(getOutcome(game)).toBeUndefined();
  expect(getCurrentSpeed(game)).toBe(10);
  startNextRound(game);
  expect(formatGame(game)).toEqual(['oo>*', '....']);
  expect(getCurrentSpeed(game)).toBe(10.5);
  expect(getOutcome(stepGame(game))).toBe('won');
  expect(game.snakes[0].score).toBe(30);
});

test('a duel starts symmetrically on any board', async () => {
  const size = fc.record({
    width: fc.integer({ min: 8, max: 78 }),
    height: fc.integer({ min: 6, max: 44 }),
  });
  await fc.assert(
    fc.property(size, (size) => {
      const game = startGame({ mode: 'duel', size });
      const [first, second] = game.snakes;
      expect(first.body.map((cell) => game.board.walls.length - 1 - cell)).toEqual(second.body);
      finishRound(game);
      expect(game.snakes.map(({ crash }) => crash.cause)).toEqual(['wall', 'wall']);
    }),
  );
});

test('three round wins end a duel, and a draw counts for neither', () => {
  const game = startGame({ mode: 'duel' });
  const [WIN, LOSE, DRAW] = [['right', 'down'], ['up'], []];
  for (const round of [WIN, LOSE, DRAW, WIN, LOSE]) {
    finishRound(game, ...round);
    expect(getOutcome(game)).toBeUndefined();
    startNextRound(game);
  }
  finishRound(game, ...WIN);
  expect(game.wins).toEqual([3, 2]);
  expect(getOutcome(game)).toBe('won');
});

test('in an arena dead snakes respawn away from every head, and the game never ends', () => {
  const game = startGame({ mode: 'arena' });
  stepGame(game, ...Array(6).fill('join'));
  const seenSnakes = new Set(game.snakes);
  for (let steps = 0; steps < 500; steps++) {
    for (const snake of stepGame(game).snakes.filter((snake) => !seenSnakes.has(snake))) {
      seenSnakes.add(snake);
      const rivals = game.snakes.filter((rival) => rival !== snake && isAlive(rival));
      const distances = rivals.map(({ body }) =>
        getManhattanDistance(game.board, body[0], snake.body[0]),
      );
      expect(Math.min(...distances)).toBeGreaterThanOrEqual(7);
      expect(snake.body.map((cell) => game.occupied[cell])).toEqual([1, 1, 1]);
    }
  }
  expect(seenSnakes.size).toBeGreaterThan(40);
  expect(game.roundOutcome).toBeUndefined();
  stepGame(game, ...Array(6).fill('leave'));
  expect(Math.max(...game.occupied)).toBe(0);
});

test('only games with equal settings share a category key', () => {
  const getKey = (options, defaultSeed = 1) =>
    getCategoryKey(
      getCategory(createSetup({ mode: 'gems', ...options }, defaultSeed), 'seed' in options),
    );
  const sameNameLevels = ['..@*.\n.....', '..@.*\n.....'].map((text) => ({
    level: parseLevel(text, 'a'),
  }));
  const keys = [
    ...[{}, { speed: 11 }, { gems: 9 }, { wrap: true }, { size: { width: 20, height: 20 } }],
    ...[{ seed: 1 }, { seed: 2 }, { mode: 'apples', gems: 10 }, ...sameNameLevels],
    ...[{ mode: 'campaign' }, { mode: 'campaign', firstStage: 3 }, { mode: 'daily' }],
  ].map((options) => getKey(options));
  keys.push(getKey({ mode: 'daily' }, 2));
  expect(new Set(keys).size).toBe(keys.length);
  expect(getKey({ speed: 10, gems: 10, wrap: false }, 99)).toBe(keys[0]);
});

test('a snake never spawns facing a body', () => {
  for (let seed = 0; seed < 30; seed++) {
    const game = startGame({ mode: 'arena' }, seed);
    for (let y = 0; y < 22; y++) game.occupied[getCellAt(game.board, 12, y)] = 1;
    const x = getCellX(game.board, stepGame(game, 'join').snakes[0].body[0]);
    expect(x >= 5 && x <= 12).toBe(false);
  }
});
