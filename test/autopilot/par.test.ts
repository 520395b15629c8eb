import { runToCompletion } from '../../src/common/scheduler';
import fc from 'fast-check';
import { hasPar, computePar } from '../../src/autopilot/par';
import { getCampaignLevels } from '../../src/game/campaign';
import { MODE_NAMES } from '../../src/game/modes';
import { createSetup } from '../../src/game/setup';
import { createGame } from '../../src/game/start';
import { splitRows } from '../support/boards';
import { runAutopilot } from '../support/autopilot';

const createTestSetup = (options, seed = 1) => createSetup({ mode: 'gems', ...options }, seed);

test('par equals the step count of the autopilot win', async () => {
  const options = fc.oneof(
    fc.record({ gems: fc.integer({ min: 1, max: 100 }), wrap: fc.boolean() }),
    fc.record({ level: fc.constantFrom(...getCampaignLevels()) }),
    fc.constant({ mode: 'daily' }),
    fc.constant({ size: { width: 8, height: 6 }, gems: 40 }),
  );
  await fc.assert(
    fc.property(options, fc.nat(), (options, seed) => {
      const setup = createTestSetup(options, seed);
      expect(runToCompletion(computePar(setup))).toBe(runAutopilot(createGame(setup)).steps);
    }),
    { numRuns: 40, seed: 1 },
  );
});

test('one round of up to 100 gems has a par, and nothing else does', () => {
  expect(MODE_NAMES.filter((mode) => hasPar(createTestSetup({ mode })))).toEqual(['gems', 'daily']);
  expect(getCampaignLevels().filter((level) => !hasPar(createTestSetup({ level })))).toEqual([]);
  expect(hasPar(createTestSetup({ gems: 100 }))).toBe(true);
  expect(computePar(createTestSetup({ gems: 101 })).next()).toEqual({
    done: true,
    value: undefined,
  });
});

test.each([
  ['is stuck', '#*#*#### #.#.#### ........ ...@.... ........ ........'],
  ['dies', '..@.*..# ######## ######## ######## ######## #######*'],
])('par is undefined if the autopilot %s', (_, drawing) => {
  const level = { name: 'Unwinnable', rows: splitRows(drawing) };
  expect(runToCompletion(computePar(createTestSetup({ level })))).toBeUndefined();
});

test('computePar yields after every step, and for every gem that it plans', () => {
  const setup = createTestSetup({ gems: 100 });
  expect([...computePar(setup)].length).toBeGreaterThan(runToCompletion(computePar(setup)) + 100);
});
