import { parseLevel } from '../../src/game/level-parser';
import { playGames } from '../../src/scenes/play';
import { startGame } from '../support/boards';
import { runRight, winRound } from '../support/gameplay';
import { startScene } from '../support/scene';

afterEach(() => jest.restoreAllMocks());

/** A fixed board that is won in 10 steps to the right. */
const FIXED_LEVEL = parseLevel('..@.*.......*.\n..............', 'Strip');

const startPlay = (request) =>
  startScene((session) => playGames(session, { mode: 'gems', ...request }));

test('an automated win shows par and no medal', async () => {
  const scene = startPlay({ level: FIXED_LEVEL, autopilot: true });
  await scene.clock.advanceTime(1000);
  await scene.waitForText('Par is 10');
  expect(scene.text).not.toContain('medal');
});

test('a ranked win on a random board earns a medal, and its practice retry does not', async () => {
  jest.spyOn(Math, 'random').mockReturnValue(0.25);
  const scene = startPlay({ gems: 2 });
  const createReferenceGame = () => startGame({ gems: 2 }, Math.floor(0.25 * (2 ** 32 - 1)));
  await winRound(scene, createReferenceGame());
  await scene.waitForText('medal: par is');
  expect(scene.text).toMatch(/Enter play again +R same board/);
  await scene.type('r');
  await winRound(scene, createReferenceGame());
  await scene.waitForText('Par is');
  expect(scene.text).not.toMatch(/medal|GOLD/);
});

test('Enter and R share one hint on a fixed board', async () => {
  const scene = await runRight(startPlay({ level: FIXED_LEVEL }), 10);
  await scene.waitForText('Enter, R play again');
  expect(scene.text).not.toContain('same board');
});
