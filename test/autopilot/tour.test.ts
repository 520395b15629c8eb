import { startGame, parseGame } from '../support/boards';
import { runAutopilot, computeShortestTour } from '../support/autopilot';

test('the autopilot takes the gem behind it first, though another is nearer', () => {
  const game = parseGame(`
    ..............
    *.oo>..*.....*
  `);
  expect(computeShortestTour(game)).toBe(4 + 13);
  runAutopilot(game, () => game.food.size === 2);
  expect(game.snakes[0].body[0]).toBeLessThan(Math.min(...game.food));
});

test('default boards are won within 2% of the shortest tour', () => {
  let [shortestSteps, steps] = [0, 0];
  for (let seed = 1; seed <= 100; seed++) {
    const game = startGame({}, seed);
    shortestSteps += computeShortestTour(game);
    expect(runAutopilot(game).roundOutcome).toBe('won');
    steps += game.steps;
  }
  expect(steps / shortestSteps).toBeGreaterThanOrEqual(1);
  expect(steps / shortestSteps).toBeLessThan(1.02);
});

test('the autopilot wins a small board that is crowded with gems', () => {
  for (let seed = 1; seed <= 20; seed++) {
    expect(
      runAutopilot(startGame({ size: { width: 10, height: 10 }, gems: 92 }, seed)).roundOutcome,
    ).toBe('won');
  }
});
