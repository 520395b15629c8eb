import { KEYS } from '../support/emulator';
import { createEndlessGameArgs } from '../support/faults';
import { createTempDirectory } from '../support/directories';
import { createTestRequiring } from '../support/prerequisites';
import { BIN, spawnInTerminal, startServer } from '../support/program';
import { startDelayProxy } from '../support/proxy';
import { ENDLESS_GAME_ARGS, createSshTargetArgs } from '../support/ssh';
import { waitUntil } from '../support/wait';

/** Runs `command` in a shell, followed by `cat -v`, which shows any input left after it exits. */
async function startGameFromShell(command, responseDelayMs = 0) {
  const shell = spawnInTerminal('bash', ['--norc', '--noediting'], {
    env: { PS1: '' },
    responseDelayMs,
  });
  shell.type(`${command}; echo "GO""NE"; cat -v\r`);
  await shell.waitForText('Press an arrow key');
  shell.type(KEYS.right);
  await shell.waitForText(/Score 10[^]*\d ms/);
  return shell;
}

async function expectNoResponseInShell(shell) {
  await shell.waitForText('GONE');
  await waitUntil(() => shell.pendingResponseCount === 0);
  shell.type('done\r');
  await shell.waitForText(/done\s+done/);
  expect(shell.text).not.toMatch(/\[0n|\[\d+;\d+R/);
}

test.each([
  ['Q', (shell) => shell.type('qq')],
  ['Ctrl-C', (shell) => shell.type('\x03')],
  ['Ctrl-Z', (shell) => shell.type('\x1a')],
  ['a signal', (shell) => process.kill(Number(/pid (\d+)/.exec(shell.bytes)[1]))],
])('no response from a high-latency terminal reaches the shell after %s', async (_, endGame) => {
  const gameCommand = `${process.execPath} ${BIN} --data-dir ${createTempDirectory()} ${createEndlessGameArgs().join(' ')}`;
  const shell = await startGameFromShell(`sh -c 'echo pid $$; exec ${gameCommand}'`, 250);
  endGame(shell);
  await expectNoResponseInShell(shell);
});

createTestRequiring('ssh').each([
  ['Q', (shell) => shell.type('qq')],
  ['the server shuts down', (_, server) => server.child.kill()],
])('over OpenSSH, no response reaches the shell after %s', async (_, endGame) => {
  const server = await startServer();
  const proxy = await startDelayProxy(server.port, 50);
  const shell = await startGameFromShell(
    `ssh -t ${createSshTargetArgs(proxy).join(' ')} -- ${ENDLESS_GAME_ARGS}`,
    200,
  );
  endGame(shell, server);
  await expectNoResponseInShell(shell);
  proxy.close();
});

test.each([
  ['Ctrl-C', (shell) => shell.type('\x03')],
  ['a signal', (shell) => process.kill(Number(/pid (\d+)/.exec(shell.bytes)[1]))],
])('at a round trip of 1,200 ms, no response reaches the shell after %s', async (_, endGame) => {
  const gameCommand = `${process.execPath} ${BIN} --data-dir ${createTempDirectory()} ${createEndlessGameArgs().join(' ')}`;
  const shell = await startGameFromShell(`sh -c 'echo pid $$; exec ${gameCommand}'`, 1200);
  endGame(shell);
  await expectNoResponseInShell(shell);
});
