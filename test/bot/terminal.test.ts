import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { getInitialTerminalState } from '../support/emulator';
import { createFaultInjectionArgs, TEST_SIGNAL } from '../support/faults';
import {
  BIN,
  createTempFile,
  launchGame,
  readScores,
  runCommand,
  spawnInTerminal,
} from '../support/program';
import { waitUntil } from '../support/wait';
import {
  CIRCLE,
  createBotCommand,
  createLoggingBot,
  createProcessTree,
  LONG_TIMEOUT_ARGS,
} from './support';

const launchBot = (command, args = [], options = {}) =>
  launchGame(['--bot', command, ...LONG_TIMEOUT_ARGS, ...args], options);

/** A snake that goes straight on wins this level in 2 steps. */
const createWinnableLevelArgs = () => ['--level', createTempFile('..@.*.....\n..........')];

test('Enter and R start the next game of the same process', async () => {
  const bot = createLoggingBot();
  const game = launchBot(bot.command, createWinnableLevelArgs());
  const listGameNumbers = () =>
    bot.readStates().flatMap((state) => (state.step === 0 ? [state.game] : []));
  for (const [index, key] of ['\r', 'r'].entries()) {
    // The key is repeated, because it is dropped until the result dialog is on screen.
    await waitUntil(() => listGameNumbers().length > index + 1 || void game.type(key));
  }
  expect(listGameNumbers().slice(0, 3)).toEqual([1, 2, 3]);
});

test('a win is recorded on request, and is neither ranked nor the last replay', async () => {
  const [path, dataDirectory] = [join(createTempDirectory(), 'bot.replay'), createTempDirectory()];
  const args = [...createWinnableLevelArgs(), '--record', path, '--data-dir', dataDirectory];
  const game = launchBot(createLoggingBot().command, args);
  await game.waitForText('Bot WINS');
  game.type('q');
  expect(await game.exited).toBe(0);
  expect(readScores(dataDirectory)).toEqual(readScores(createTempDirectory()));
  expect(existsSync(join(dataDirectory, 'last.replay'))).toBe(false);
  expect(JSON.parse(readFileSync(path, 'utf8')).player).toBe('Bot');
  expect(runCommand(['replay', path, '--verify']).status).toBe(0);
  await launchGame(['replay', path]).waitForText('Bot WINS');
});

test('in a duel the bot is the opponent', async () => {
  const bot = createLoggingBot();
  await launchBot(bot.command, ['duel']).waitForText(/Player: 3.*Rounds 0 - 0.*Bot: 3/);
  expect((await waitUntil(() => bot.readStates()[0])).you.heading).toBe('left');
});

test('a failure restores the terminal, and then prints the last lines of standard error', async () => {
  const game = launchBot('seq -f line%g 5000 >&2; printf "\\033[2Jlast\\a\\n" >&2; exit 3');
  expect(await game.exited).toBe(1);
  expect(await game.getState()).toEqual(await getInitialTerminalState());
  expect(game.text).toMatch(/^line4982 [^]*line5000 *\nlast\\u0007 *\nsnake-tui: bot "seq/);
  expect(game.bytes).not.toContain('line4981');
});

test('the bot has no controlling terminal', async () => {
  const game = launchBot('if (: < /dev/tty) 2>/dev/null; then exit 3; else exit 4; fi');
  await game.exited;
  expect(game.bytes).toContain('exited with status 4');
});

test.each([
  ['Q', (game) => game.type('q')],
  ['Ctrl-C', (game) => game.type('\x03')],
  ['SIGTERM', (game) => game.child.kill('SIGTERM')],
  ['SIGHUP', (game) => game.child.kill('SIGHUP')],
])('%s while the bot computes leaves no process', async (_, endGame) => {
  const tree = createProcessTree('sleep 300');
  const game = launchBot(tree.command);
  await tree.readPids();
  endGame(game);
  await game.exited;
  await tree.waitForState('exited');
});

test('at Q, the bot sees the end of its input', async () => {
  const game = launchBot('while read state; do echo up; done; echo finished >&2');
  await game.waitForText('GAME OVER');
  game.type('q');
  await game.exited;
  expect(game.text).toContain('finished');
});

test('an exception in a step leaves no process', async () => {
  const tree = createProcessTree(createBotCommand(CIRCLE));
  const game = launchBot(tree.command, [], { nodeArgs: createFaultInjectionArgs() });
  await game.waitForText(/Steps [1-9]/);
  game.child.kill(TEST_SIGNAL);
  expect(await game.exited).toBe(1);
  await tree.waitForState('exited');
});

test.each(['gems', 'simulate'])(
  'in %s, Ctrl-Z stops the bot, and fg continues it',
  async (name) => {
    const tree = createProcessTree('exec sleep 300');
    const shell = spawnInTerminal('bash', ['--norc', '--noediting'], {
      env: { BOT: tree.command },
    });
    shell.type(`${process.execPath} ${BIN} ${name} --bot "$BOT" ${LONG_TIMEOUT_ARGS.join(' ')}\r`);
    await tree.readPids();
    shell.type('\x1a');
    await shell.waitForText('Stopped');
    await tree.waitForState('T');
    shell.type('fg\r');
    await tree.waitForState('S');
    if (name === 'gems') await shell.waitForText('PAUSED');
    shell.type('\x03');
    await tree.waitForState('exited');
  },
);
