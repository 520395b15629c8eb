import { playGames } from '../../src/scenes/play';
import { startScene } from '../support/scene';

/** Starts a game with an asynchronous controller that is not ready until `makeReady` is called. */
async function startBotGame(request = {}) {
  const fake = { isReady: false };
  const createController = (name) => ({
    name,
    getDirection: (game, snake) => snake.heading,
    requestDirection: (game, snake, requester) => Object.assign(fake, { game, requester }).isReady,
  });
  const scene = startScene((session) =>
    playGames(
      session,
      { mode: 'gems', gems: 1, seed: 4, ...request },
      { name: 'Bot', createController },
    ),
  );
  await scene.flush();
  const makeReady = async () => {
    fake.isReady = true;
    fake.requester.onReady();
    await scene.flush();
  };
  return { scene, fake, makeReady };
}

test('a late bot delays the step with no timer, and the game does not catch up', async () => {
  const { scene, fake, makeReady } = await startBotGame();
  await scene.clock.advanceTime(1000);
  await scene.type('x');
  expect(fake.game.steps).toBe(0);
  expect(scene.clock.timers.size).toBe(0);
  await makeReady();
  expect(fake.game.steps).toBe(1);
  await scene.clock.advanceTime(100);
  expect(fake.game.steps).toBe(2);
});

test('every "." typed while the bot computes takes one step', async () => {
  const { scene, fake, makeReady } = await startBotGame();
  await scene.type('...');
  expect(fake.game.steps).toBe(0);
  await makeReady();
  expect(fake.game.steps).toBe(3);
});

test('keys are handled while a requested step waits for the bot', async () => {
  const { scene } = await startBotGame();
  await scene.type('.q');
  expect(scene.ended).toBe(true);
});

test('"+" and "-" change the speed', async () => {
  const { scene } = await startBotGame();
  await scene.type('++-');
  expect(scene.text).toContain('Bot x2');
});

test('the timeout is suspended by a pause, but not while a single step waits', async () => {
  const { scene, fake } = await startBotGame();
  expect(fake.requester.isPaused()).toBe(false);
  await scene.type('p');
  expect(fake.requester.isPaused()).toBe(true);
  await scene.type('.');
  expect(fake.requester.isPaused()).toBe(false);
});

test('in a duel, a turn typed while the bot computes applies to the delayed step', async () => {
  const { scene, fake, makeReady } = await startBotGame({ mode: 'duel' });
  await scene.clock.advanceTime(5000);
  await scene.type('↓');
  expect(fake.game.steps).toBe(0);
  await makeReady();
  expect(fake.game.steps).toBe(1);
  expect(fake.game.snakes[0].heading).toBe('down');
});

test('a bot that circles on screen is stuck at the step limit', async () => {
  const size = { width: 8, height: 6 };
  const { scene, makeReady } = await startBotGame({ size, wrap: true, gems: 2, seed: 42 });
  await makeReady();
  await scene.clock.advanceTime(90_000);
  await scene.waitForText('Stuck: nothing eaten in 801 steps');
});

test.each(['\r', 'r'])('%j after a game starts another with the bot', async (key) => {
  const { scene, fake, makeReady } = await startBotGame();
  const firstGame = fake.game;
  await makeReady();
  await scene.clock.advanceTime(5000);
  await scene.waitForText('GAME OVER');
  await scene.type(key);
  await scene.flush();
  expect(fake.game).not.toBe(firstGame);
});
