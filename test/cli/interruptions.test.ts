import { execSync } from 'node:child_process';
import { constants } from 'node:os';
import { setTimeout } from 'node:timers/promises';
import { KEYS, getInitialTerminalState } from '../support/emulator';
import {
  AS_ANOTHER_USER,
  createEndlessGameArgs,
  createFaultInjectionArgs,
  TEST_SIGNAL,
  OTHER_TERMINATION_SIGNALS,
} from '../support/faults';
import { createTempDirectory } from '../support/directories';
import { BIN, createTempFile, spawnInTerminal, launchGame, readScores } from '../support/program';
import { waitUntil } from '../support/wait';

async function startScoredGame(game = launchGame(createEndlessGameArgs())) {
  await game.waitForText('Press an arrow key');
  game.type(KEYS.right);
  await game.waitForText('Score 10');
  return game;
}

const isRunning = (pid) => {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
};

test.each([
  ['Q, Q', (game) => game.type('qq'), 0],
  ['Esc', (game) => game.type(KEYS.esc), 0],
  ['Ctrl-C', (game) => game.type('\x03'), 0],
  ['SIGINT', (game) => game.child.kill('SIGINT'), 130],
  ['SIGTERM', (game) => game.child.kill('SIGTERM'), 143],
  ['SIGHUP', (game) => game.child.kill('SIGHUP'), 129],
  ...OTHER_TERMINATION_SIGNALS.map((signal) => [
    signal,
    (game) => game.child.kill(signal),
    128 + constants.signals[signal],
  ]),
  ['an exception', (game) => game.child.kill(TEST_SIGNAL), 1],
])(
  'after %s the terminal is restored and the score is saved',
  async (_, endGame, expectedStatus) => {
    const game = await startScoredGame(
      launchGame(createEndlessGameArgs(), { nodeArgs: createFaultInjectionArgs() }),
    );
    expect(await game.getState()).not.toEqual(await getInitialTerminalState());
    endGame(game);
    expect(await game.exited).toBe(expectedStatus);
    expect(await game.getState()).toEqual(await getInitialTerminalState());
    expect(game.text.trim()).toBe(expectedStatus === 1 ? 'snake-tui: injected fault' : '');
    expect(readScores(game.directory)).toMatchObject([{ score: 10, outcome: 'quit' }]);
  },
);

test('closing the terminal saves the score and terminates the process', async () => {
  const game = await startScoredGame();
  game.child.destroy();
  await waitUntil(() => !isRunning(game.child.pid));
  expect(readScores(game.directory)).toMatchObject([{ score: 10 }]);
});

test('losing focus pauses the game', async () => {
  const game = await startScoredGame();
  expect((await game.getState()).modes.sendFocusMode).toBe(true);
  game.type('\x1b[O\x1b[I');
  await game.waitForText('PAUSED');
});

test('shrinking and growing the window pauses and repaints the game', async () => {
  const game = await startScoredGame();
  game.resize(40, 10);
  await game.waitForText(/80x23[^]*40x10/);
  game.resize(1, 1);
  game.resize(100, 35);
  await game.waitForText(/PAUSED[^]*steer/);
  expect(game.rows[5]).toMatch(/^ {10}\S.*Score 10/);
  game.type('p');
  await waitUntil(() => !game.text.includes('PAUSED'));
  expect(game.text).not.toContain('GAME OVER');
});

test('Ctrl-L repaints over the output of another program', async () => {
  const game = launchGame('--gems 3');
  await game.waitForText(/Par[^]*steer/);
  const { text } = game;
  game.write('\x1b[9;9Hoverwritten');
  await game.waitForText('overwritten');
  game.type('\x0c');
  await game.waitForText(text);
});

test('a terminal that stops reading output pauses the game', async () => {
  const game = await startScoredGame();
  execSync(`stty ixon < ${game.child._pty}`);
  // Send Ctrl-S then Ctrl-Q until PAUSED appears: stopped output cannot be observed.
  await waitUntil(async () => {
    game.type('\x13');
    await setTimeout(300);
    game.type('\x11');
    await setTimeout(50);
    return game.text.includes('PAUSED');
  });
  expect(game.text).toContain('Score 10');
});

test.each([
  ['directly', `${process.execPath} ${BIN}`],
  ['through npx', 'npx snake-tui'],
])('Ctrl-Z and fg work in a shell, started %s', async (_, command) => {
  const env = { PS1: 'ready$ ', npm_config_update_notifier: 'false', npm_config_offline: 'true' };
  const shell = spawnInTerminal('bash', ['--norc', '--noediting'], { env });
  const readTtyModes = async (label) => {
    shell.type(`echo ${label}=$(stty -g | cksum).\r`);
    return (await shell.waitForText(new RegExp(`${label}=(\\d+)`)))[1];
  };
  const initialTtyModes = await readTtyModes('before');
  shell.type(
    `${command} --data-dir ${createTempDirectory()} ${createEndlessGameArgs().join(' ')}\r`,
  );
  await startScoredGame(shell);
  shell.type('\x1a');
  await shell.waitForText('Stopped');
  expect(await shell.getState()).toEqual(await getInitialTerminalState());

  shell.resize(90, 27);
  shell.type('fg\r');
  await shell.waitForText(/^ {5}\S.*Score 10[^]*PAUSED/m);
  shell.type('q');
  await shell.waitForText(/ready\$ +(\n +)+$/);
  expect(await readTtyModes('after')).toBe(initialTtyModes);
});

test('killing a suspended game saves its score', async () => {
  const directory = createTempDirectory();
  const shell = spawnInTerminal('bash', ['--norc']);
  shell.type(
    `${process.execPath} ${BIN} --data-dir ${directory} ${createEndlessGameArgs().join(' ')}\r`,
  );
  await startScoredGame(shell);
  shell.type('\x1a');
  await shell.waitForText('Stopped');
  shell.type('kill %1\r');
  expect(await waitUntil(() => readScores(directory)[0])).toMatchObject({ score: 10 });
});

test('without job control, Ctrl-Z pauses the game', async () => {
  const game = await startScoredGame();
  game.type('\x1a');
  await game.waitForText('PAUSED');
});

test('SIGSTOP and SIGCONT pause the game before it takes another step', async () => {
  const game = launchGame('--speed 2 --wrap --gems 1 --seed 4');
  await game.waitForText('Press an arrow key');
  game.type(KEYS.right);
  await game.waitForText('Steps 1 ');
  game.child.kill('SIGSTOP');
  // Longer than the step interval of 500 ms.
  await setTimeout(700);
  const [stepsText] = /Steps \d+ /.exec(game.text);
  game.child.kill('SIGCONT');
  await game.waitForText('PAUSED');
  expect(game.text).toContain(stepsText);
});

test.each([
  ['its own', ''],
  ["another user's", AS_ANOTHER_USER],
])(
  'when output to %s terminal is stopped, SIGTERM still saves the score and ends the game',
  async (_, script) => {
    const game = await startScoredGame(
      launchGame(createEndlessGameArgs(), {
        nodeArgs: ['--require', createTempFile(script, 'su.js')],
      }),
    );
    execSync(`stty ixon < ${game.child._pty}`);
    game.type('\x13');
    await setTimeout(300);
    game.child.kill('SIGTERM');
    expect(await game.exited).toBe('signal 15');
    expect(readScores(game.directory)).toMatchObject([{ score: 10 }]);
  },
);

test('Ctrl-Break ends a game as Ctrl-C does', async () => {
  // SIGBREAK exists only on Windows, so emit it from another signal.
  const script = `process.on('${TEST_SIGNAL}', () => process.emit('SIGBREAK'));`;
  const game = await startScoredGame(
    launchGame(createEndlessGameArgs(), {
      nodeArgs: ['--require', createTempFile(script, 'break.js')],
    }),
  );
  game.child.kill(TEST_SIGNAL);
  expect([await game.exited, await game.getState()]).toEqual([0, await getInitialTerminalState()]);
  expect(readScores(game.directory)).toHaveLength(1);
});

test("the profiler's SIGPROF does not end the game", async () => {
  const nodeArgs = ['--cpu-prof', '--cpu-prof-dir', createTempDirectory()];
  const game = await startScoredGame(launchGame(createEndlessGameArgs(), { nodeArgs }));
  game.type('\x03');
  expect(await game.exited).toBe(0);
});
