import fc from 'fast-check';
import { DIRECTIONS } from '../../src/game/direction';
import { getCampaignLevels } from '../../src/game/campaign';
import { parseLevel } from '../../src/game/level-parser';
import { BOARD_OPTIONS } from '../../src/game/modes';
import { createSetup } from '../../src/game/setup';
import { createGame, startNextRound } from '../../src/game/start';
import { isAlive } from '../../src/game/state';
import { stepGame } from '../support/boards';

const startRoomGame = (options, seed = 1) => createGame(createSetup(options, seed, BOARD_OPTIONS));
const listHeads = ({ snakes }) => snakes.map(({ body }) => body[0]);

/** Grows both snakes' territories one step at a time. Returns the cells that each reaches first. */
function countTerritories({ board, snakes }) {
  const visited = new Set(listHeads({ snakes }));
  const cellCounts = [0, 0];
  let frontiers = snakes.map(({ body }) => new Set([body[0]]));
  while (frontiers.some(({ size }) => size > 0)) {
    frontiers = frontiers.map(
      (frontier) =>
        new Set(
          [...frontier]
            .flatMap((cell) => DIRECTIONS.map((direction) => board.next[direction][cell]))
            .filter((cell) => !board.walls[cell] && !visited.has(cell)),
        ),
    );
    frontiers.forEach((frontier, id) => {
      cellCounts[id] += frontier.difference(frontiers[1 - id]).size;
      for (const cell of frontier) visited.add(cell);
    });
  }
  return cellCounts;
}

describe.each(getCampaignLevels().map((level) => [level.name, level]))('on %s', (_, level) => {
  test('the territories of a duel differ by at most 2% of the open cells', () => {
    const game = startRoomGame({ mode: 'duel', level });
    const [first, second] = countTerritories(game);
    expect(Math.abs(first - second) / game.foodSpawnCells.length).toBeLessThanOrEqual(0.02);
  });

  test('a duel has one apple, and both snakes survive 5 steps', () => {
    const game = startRoomGame({ mode: 'duel', level });
    expect(game.food.size).toBe(1);
    for (let step = 0; step < 5; step++) stepGame(game);
    expect(game.roundOutcome).toBeUndefined();
  });

  test('six arena snakes spawn at once, clear of walls for 5 steps', async () => {
    await fc.assert(
      fc.property(fc.nat(), (seed) => {
        const game = stepGame(
          startRoomGame({ mode: 'arena', level }, seed),
          ...Array(6).fill('join'),
        );
        expect(game.snakes.filter(isAlive)).toHaveLength(6);
        while (game.steps < game.snakes[0].startStep + 5) stepGame(game);
        expect(game.snakes.map(({ crash }) => crash?.cause)).not.toContain('wall');
      }),
      { numRuns: 10 },
    );
  });
});

test('the snakes of a duel on a level change sides after each round', () => {
  const game = startRoomGame({ mode: 'duel', level: getCampaignLevels()[2] });
  const firstHeads = listHeads(game);
  while (!game.roundOutcome) stepGame(game);
  startNextRound(game);
  expect(listHeads(game)).toEqual(firstHeads.toReversed());
});

test.each(['duel', 'arena'])('a %s rejects a level with no space for two snakes', (mode) => {
  const level = parseLevel('.@.\n...', 'cell');
  expect(() => startRoomGame({ mode, level })).toThrow('level "cell" has no space for two snakes');
});

test('an arena round lasts two minutes at any speed', () => {
  expect(startRoomGame({ mode: 'arena', speed: 25 }).setup.rules.roundSteps).toBe(3000);
});
