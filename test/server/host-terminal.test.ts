import { existsSync, readFileSync, constants } from 'node:fs';
import { getInitialTerminalState } from '../support/emulator';
import { AS_ANOTHER_USER, TEST_SIGNAL, OTHER_TERMINATION_SIGNALS } from '../support/faults';
import { createTempFile, launchGame, startServer } from '../support/program';
import { startScoredGame } from '../support/ssh';

const createPreloadArgs = (script) => ['--require', createTempFile(script, 'preload.js')];

async function startServerInTerminal(script) {
  const server = launchGame('serve --port 0', {
    columns: 200,
    nodeArgs: createPreloadArgs(script),
  });
  const [, port] = await server.waitForText(/ssh -p (\d+)/);
  return Object.assign(server, { port: Number(port) });
}

/** SIGBREAK exists only on Windows, so this script emits it from another signal. */
const EMIT_SIGBREAK = `process.on('${TEST_SIGNAL}', () => process.emit('SIGBREAK'));`;

test.each([
  ...OTHER_TERMINATION_SIGNALS.map((signal) => [signal, signal]),
  ['SIGBREAK', TEST_SIGNAL],
])("%s stops the server, and restores each player's terminal", async (signal, sentSignal) => {
  const server = await startServer('', { nodeArgs: createPreloadArgs(EMIT_SIGBREAK) });
  const player = await startScoredGame(server.port);
  server.child.kill(sentSignal);
  await player.waitForText('shutting down');
  expect(await player.getState()).toEqual(await getInitialTerminalState());
  player.client.end();
  expect(await server.exited).toBe(0);
  expect(server.log).toContain(`stop: ${signal}`);
});

describe("on another user's terminal", () => {
  const testWithProcfs = existsSync('/proc/self/fdinfo') ? test : test.skip;

  testWithProcfs('the file description shared with the shell stays in blocking mode', async () => {
    const server = await startServerInTerminal(AS_ANOTHER_USER);
    const fileInfo = readFileSync(`/proc/${server.child.pid}/fdinfo/1`, 'utf8');
    const flags = parseInt(/flags:\s+(\d+)/.exec(fileInfo)[1], 8);
    expect(flags & constants.O_NONBLOCK).toBe(0);
  });

  test('Ctrl-S blocks neither a game nor shutdown', async () => {
    const server = await startServerInTerminal(AS_ANOTHER_USER);
    server.type('\x13');
    const player = await startScoredGame(server.port);
    server.child.kill('SIGTERM');
    await player.waitForText('shutting down');
    player.client.end();
    expect(await server.exited).toBe('signal 15');
  });
});

/** A Windows console: `fs.write` is decoded by a legacy code page, and `stdout.write` is not. */
const AS_WINDOWS_CONSOLE = `
  const fs = require('fs');
  const { write } = fs;
  process.stdout;
  Object.defineProperty(process, 'platform', { value: 'win32' });
  fs.write = (fd, bytes, callback) =>
    write(fd, bytes.toString('latin1'), (error) => callback(error, { bytesWritten: bytes.length }));`;

test('on a Windows console, the log shows a non-ASCII name', async () => {
  const server = await startServerInTerminal(AS_WINDOWS_CONSOLE);
  await startScoredGame(server.port, { username: 'Zoë' });
  const [, name] = await server.waitForText(/join (.+) from/);
  expect(name).toContain('Zoë');
});
