import fc from 'fast-check';
import { chooseEasyMove } from '../../src/autopilot/opponent';
import { createPilot } from '../../src/autopilot/pilot';
import { getCampaignLevels } from '../../src/game/campaign';
import { runHeadlessAsync, endWhenStuck } from '../../src/play/headless';
import { createPilotController } from '../../src/play/controller';
import { parseGame, startGame } from '../support/boards';

function playToOutcome(game, pilots = [createPilot(game)]) {
  return runHeadlessAsync(
    game,
    pilots.map((pilot) => createPilotController('', pilot)),
    endWhenStuck,
  );
}

const createEvenArbitrary = (min, max) =>
  fc.integer({ min: min / 2, max: max / 2 }).map((half) => 2 * half);

test('the autopilot fills any empty board with even sides', async () => {
  const options = fc.record({
    size: fc.record({ width: createEvenArbitrary(8, 14), height: createEvenArbitrary(6, 12) }),
    gems: fc.integer({ min: 1, max: 5 }),
    wrap: fc.boolean(),
  });
  await fc.assert(
    fc.asyncProperty(options, fc.nat(), async ({ size, ...otherOptions }, seed) => {
      const game = startGame({ mode: 'apples', size, ...otherOptions }, seed);
      expect(await playToOutcome(game)).toBe('won');
      expect(game.snakes[0].body).toHaveLength(size.width * size.height);
    }),
    { numRuns: 60 },
  );
});

test('the autopilot wins gem games, from one gem to a board full of them', async () => {
  await fc.assert(
    fc.asyncProperty(fc.constantFrom(1, 10, 200, 833), fc.nat(), async (gems, seed) => {
      expect(await playToOutcome(startGame({ gems }, seed))).toBe('won');
    }),
    { numRuns: 30 },
  );
});

test.each(getCampaignLevels())('the autopilot wins $name', async (level) => {
  for (const seed of [1, 2, 3]) expect(await playToOutcome(startGame({ level }, seed))).toBe('won');
});

test('the autopilot wins a year of daily boards', async () => {
  for (let day = 20_820; day < 20_820 + 365; day++) {
    expect([day, await playToOutcome(startGame({ mode: 'daily' }, day))]).toEqual([day, 'won']);
  }
});

test('the autopilot leaves a gem in a dead end for last', async () => {
  const game = parseGame(`
    oo>..*#
    ...####
    .......
    *......
  `);
  expect(await playToOutcome(game)).toBe('won');
});

test('the autopilot reads only the visible state', async () => {
  const game = startGame({ mode: 'campaign' });
  const pilot = createPilot(game);
  const restrictedPilot = ({ board, snakes, food, occupied, roundStartStep }, snake) =>
    pilot({ board, snakes, food, occupied, roundStartStep }, snake);
  expect(await playToOutcome(game, [restrictedPilot])).toBe('won');
});

describe('the opponent', () => {
  const getEasyMove = (drawing) => {
    const game = parseGame(drawing, { mode: 'duel' });
    return chooseEasyMove(game, game.snakes[0]);
  };

  test('moves toward the apple', () => {
    expect(getEasyMove('....... oo>.... ....... ..*.... ....... xx>....')).toBe('down');
  });

  test('avoids an apple that the rival can take too', () => {
    expect(getEasyMove('....... ....... oo>*<xx ....... .......')).not.toBe('right');
  });

  test('avoids an apple in a small trap', () => {
    expect(getEasyMove('...###. oo>.*#. ...###. ....... xx>....')).not.toBe('right');
  });

  test('can be beaten, and does not loop forever against itself', async () => {
    const outcomes = [];
    for (let seed = 1; seed <= 8; seed++) {
      const game = startGame({ mode: 'duel', size: { width: 20, height: 12 } }, seed);
      outcomes.push(await playToOutcome(game, [chooseEasyMove, chooseEasyMove]));
    }
    expect(new Set(outcomes)).toEqual(new Set(['won', 'lost', 'drawn']));
  });
});
