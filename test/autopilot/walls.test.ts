import fc from 'fast-check';
import { findPathWithReturn } from '../../src/autopilot/disjoint-paths';
import { isPathSafe } from '../../src/autopilot/safety';
import { getCellAt, getOpenNeighbors } from '../../src/game/board';
import { findBuiltInLevel, getCampaignLevels } from '../../src/game/campaign';
import { parseGame, startGame } from '../support/boards';
import { countFloorCells, runAutopilot, removeGems } from '../support/autopilot';

const getFillRatio = (game) => game.snakes[0].body.length / countFloorCells(game);

test('the autopilot never dies on an empty board', async () => {
  const [size, appleOnPathSeed] = [{ width: 13, height: 7 }, 1_777_434_858];
  const options = fc.record({
    mode: fc.constantFrom('apples', 'gems'),
    size: fc.record({
      width: fc.integer({ min: 8, max: 13 }),
      height: fc.constantFrom(7, 9),
    }),
    gems: fc.constantFrom(1, 5, 50),
    wrap: fc.boolean(),
  });
  await fc.assert(
    fc.property(options, fc.nat(), (options, seed) => {
      expect(runAutopilot(startGame(options, seed)).roundOutcome).not.toBe('lost');
    }),
    { numRuns: 40, examples: [[{ mode: 'apples', size, gems: 50 }, appleOnPathSeed]] },
  );
});

test.each(getCampaignLevels())('the autopilot wins $name with 100 gems', (level) => {
  expect(runAutopilot(startGame({ level: removeGems(level), gems: 100 })).roundOutcome).toBe('won');
});

test.each(['Slalom', 'Gridlock', 'Labyrinth'])(
  'the autopilot fills half of %s with apples',
  (name) => {
    const game = startGame({ mode: 'apples', level: findBuiltInLevel(name) });
    runAutopilot(game, () => getFillRatio(game) >= 0.5);
    expect(getFillRatio(game)).toBeGreaterThanOrEqual(0.5);
  },
);

test('the autopilot continues past a gem in a narrow opening until its body is through', () => {
  const game = parseGame(`
    .........#......
    .ooooo>..*......
    .........#......
    .........#......
    .........#......
    ##.#############
    ##*#############
  `);
  expect(runAutopilot(game).roundOutcome).toBe('won');
});

test('a path is unsafe if growth from its gems keeps the body on a later cell', () => {
  const isSafeToTurnDown = (drawing) => {
    const game = parseGame(drawing);
    const path = [
      getCellAt(game.board, 1, 1),
      getCellAt(game.board, 1, 0),
      getCellAt(game.board, 2, 0),
    ];
    return isPathSafe(game, game.snakes[0], { food: 'gem', growth: 1 }, path);
  };
  expect(isSafeToTurnDown('...<o* ooooo. o.....')).toBe(true);
  expect(isSafeToTurnDown('.**<o* ooooo. o.....')).toBe(false);
});

test('findPathWithReturn finds a path with a disjoint return to the tail whenever one exists', async () => {
  /** Returns every extension of `path` through free cells to `end`. */
  const findAllPaths = (game, end, path) =>
    getOpenNeighbors(game.board, path[0]).flatMap((neighbor) => {
      if (neighbor === end) return [[neighbor, ...path]];
      return game.occupied[neighbor] || path.includes(neighbor)
        ? []
        : findAllPaths(game, end, [neighbor, ...path]);
    });
  const residualEdgeExample = [[...'......##......#.......'], 12];
  const marks = fc.array(fc.constantFrom(...'...#'), { minLength: 22, maxLength: 22 });
  await fc.assert(
    fc.property(marks, fc.nat(21), (marks, foodIndex) => {
      const cells = marks.with(foodIndex, '*').toSpliced(6, 0, 'oo>').join('');
      const game = parseGame(cells.match(/.{5}/g).join(' '));
      const [[snake], [target]] = [game.snakes, game.food];
      const canReachTail = (path) => findAllPaths(game, snake.body.at(-1), path).length > 0;
      const validPaths = findAllPaths(game, target, [snake.body[0]]).filter(canReachTail);
      const foundPath = findPathWithReturn(
        game.board,
        snake,
        target,
        Uint16Array.from(game.occupied),
      );
      if (foundPath) expect(validPaths).toContainEqual([...foundPath, snake.body[0]]);
      else expect(validPaths).toEqual([]);
    }),
    { numRuns: 500, examples: [residualEdgeExample] },
  );
});

describe('in arcade, where an apple adds several segments', () => {
  const playGames = (size) =>
    Array.from({ length: 20 }, (_, seed) =>
      runAutopilot(startGame({ mode: 'arcade', size }, seed)),
    );

  test('the autopilot fills a board with even sides', () => {
    for (const game of playGames({ width: 10, height: 8 })) expect(game.roundOutcome).toBe('won');
  });

  test('the autopilot fills most of a board with odd sides', () => {
    const fillRatios = playGames({ width: 11, height: 9 }).map(getFillRatio);
    expect(fillRatios.reduce((sum, ratio) => sum + ratio) / fillRatios.length).toBeGreaterThan(0.8);
  });
});
