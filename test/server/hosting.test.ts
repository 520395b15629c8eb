import { chmodSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getInitialTerminalState } from '../support/emulator';
import { createFaultInjectionArgs, TEST_SIGNAL } from '../support/faults';
import { runCommand, readScores, startServer } from '../support/program';
import { startScoredGame, openSshTerminal } from '../support/ssh';
import { waitUntil } from '../support/wait';

const getLoggedFingerprint = ({ log }) => /SHA256:\S+/.exec(log)[0];

test('the server listens on loopback, and its host key persists with mode 0600', async () => {
  const server = await startServer();
  expect(server.log).toContain(`listening on 127.0.0.1:${server.port}`);
  const path = join(server.directory, 'host-key');
  expect(statSync(path).mode & 0o777).toBe(0o600);
  chmodSync(path, 0o644);
  server.child.kill();
  await server.exited;
  expect(getLoggedFingerprint(await startServer('', { directory: server.directory }))).toBe(
    getLoggedFingerprint(server),
  );
  expect(statSync(path).mode & 0o777).toBe(0o600);
});

test('a corrupt host key is an error, and is not overwritten', async () => {
  const { directory } = await startServer();
  const path = join(directory, 'host-key');
  const key = readFileSync(path, 'utf8');
  const corruptedKey = key.slice(0, 270) + (key[270] === 'A' ? 'B' : 'A') + key.slice(271);
  for (const invalidKey of ['', key.slice(0, 200), corruptedKey]) {
    writeFileSync(path, invalidKey);
    const { status, stderr } = runCommand('serve --port 0', directory);
    expect([status, stderr]).toEqual([1, expect.stringContaining('is damaged')]);
    expect(readFileSync(path, 'utf8')).toBe(invalidKey);
  }
});

test('a port in use is reported with status 1', async () => {
  const { status, stderr } = runCommand(`serve --port ${(await startServer()).port}`);
  expect([status, stderr]).toEqual([1, expect.stringContaining('the port is in use')]);
});

test('SIGTERM saves every score, restores every terminal, and exits', async () => {
  const server = await startServer();
  const players = [
    await startScoredGame(server.port),
    await startScoredGame(server.port, { username: 'bob' }),
  ];
  server.child.kill('SIGTERM');
  for (const player of players) {
    await player.exited;
    expect(await player.getState()).toEqual(await getInitialTerminalState());
    expect(player.rows[0].trim()).toBe('snake-tui: the server is shutting down');
  }
  expect(await server.exited).toBe(0);
  expect(readScores(server.directory)).toHaveLength(2);
});

test('an exception ends one game and saves its score, without affecting other games', async () => {
  const server = await startServer('', { nodeArgs: createFaultInjectionArgs() });
  const otherPlayer = await openSshTerminal(server.port, '--gems 1 --seed 4');
  const failingPlayer = await startScoredGame(server.port);
  server.child.kill(TEST_SIGNAL);
  expect(await failingPlayer.exited).toBe(1);
  expect(await failingPlayer.getState()).toEqual(await getInitialTerminalState());
  expect(readScores(server.directory)).toHaveLength(1);
  otherPlayer.type('w');
  await otherPlayer.waitForText('GAME OVER');
});

test.each([
  ['--max-players 1', 'the server is full (limit 1)'],
  ['--max-per-address 1', 'too many players from your address (limit 1)'],
])(
  'over %s a connection is rejected with a reason until a slot is free',
  async (flag, expectedReason) => {
    const { port } = await startServer(flag);
    const firstPlayer = await openSshTerminal(port);
    await expect(openSshTerminal(port)).rejects.toThrow(expectedReason);
    firstPlayer.client.end();
    await (await waitUntil(() => openSshTerminal(port).catch(() => undefined))).waitForText('Play');
  },
);
