import { Bot } from '../../src/bot/bot';
import { startGame, stepGame } from '../support/boards';
import { FakeClock } from '../support/scene';
import { waitUntil } from '../support/wait';
import { createBotCommand } from './support';

const bots = [];
afterEach(() => bots.splice(0).forEach((bot) => bot.kill()));

/** A real process with a fake clock, so that only the test can cause a timeout. */
function startBot(command, game = startGame()) {
  const clock = new FakeClock();
  const bot = new Bot({ command, label: 'bot', timeoutMs: 200, stderr: 'capture', clock });
  bots.push(bot);
  const requester = { onReady() {}, isPaused: () => false };
  const firstController = bot.createController('Bot');
  const requestDirection = (controller = firstController) =>
    controller.requestDirection(game, game.snakes[0], requester);
  return { bot, clock, game, requester, controller: firstController, requestDirection };
}

test('the first answer has 5000 ms more than the timeout', async () => {
  const { clock, requestDirection } = startBot('sleep 300');
  requestDirection();
  await clock.advanceTime(5199);
  expect(requestDirection()).toBe(false);
  await clock.advanceTime(1);
  expect(requestDirection).toThrow(
    'bot "sleep 300", game 1, step 0: did not answer within 5200 ms; flush its output',
  );
});

test('a later answer has only the timeout', async () => {
  const { clock, game, requestDirection } = startBot('read state; echo up; sleep 300');
  await waitUntil(requestDirection);
  stepGame(game);
  requestDirection();
  await clock.advanceTime(200);
  expect(requestDirection).toThrow('step 1: did not answer within 200 ms');
});

test('there is no timeout while the game is paused', async () => {
  const { clock, requester, requestDirection } = startBot('sleep 300');
  requester.isPaused = () => true;
  requestDirection();
  await clock.advanceTime(10_000);
  expect(requestDirection()).toBe(false);
});

test('a reversal keeps the heading', async () => {
  const { controller, game, requestDirection } = startBot(createBotCommand('writeAnswer("left")'));
  await waitUntil(requestDirection);
  expect(controller.getDirection(game, game.snakes[0])).toBe('right');
});

test('the answer for an abandoned game is not used in the next', async () => {
  const command = createBotCommand('writeAnswer(state.game === 1 ? "up" : "down")');
  const { bot, game, requestDirection } = startBot(command);
  requestDirection();
  const controller = bot.createController('Bot');
  await waitUntil(() => requestDirection(controller));
  expect(controller.getDirection(game, game.snakes[0])).toBe('down');
});

test('a bot that answers without reading is rejected once its input pipe is full', async () => {
  const source = `process.on('SIGUSR2', () => console.log('up')); setTimeout(() => {}, 3e5); console.error('' + process.pid)`;
  const game = startGame({ size: { width: 78, height: 44 }, gems: 3000 });
  const { bot, requestDirection } = startBot(`${process.execPath} -e "${source}"`, game);
  requestDirection();
  const pid = Number(await waitUntil(() => bot.listStderrLines()[0]));
  const playSteps = async () => {
    for (; game.steps < 200; game.steps++) {
      requestDirection();
      process.kill(pid, 'SIGUSR2');
      await waitUntil(requestDirection);
    }
  };
  await expect(playSteps()).rejects.toThrow('does not read its input');
});
