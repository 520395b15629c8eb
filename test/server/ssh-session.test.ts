import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { utils } from 'ssh2';
import { Authenticator } from '../../src/server/authenticator';
import { KEYS, getInitialTerminalState } from '../support/emulator';
import { startGameAsNameOwner } from '../support/hosting';
import { readScores, startServer } from '../support/program';
import {
  runSshCommand,
  connectClient,
  generateKey,
  startScoredGame,
  openSshTerminal,
} from '../support/ssh';
import { waitUntil } from '../support/wait';
import { openTestStore, queryDatabase } from '../support/store';

test('a session shows the title screen and a game, and restores the terminal on exit', async () => {
  const server = await startServer();
  const player = await openSshTerminal(server.port);
  await player.waitForText(/Playing as ada \(guest\)[^]*Arena/);
  expect(player.rows[0]).toContain('1 here');
  player.type('\r');
  await player.waitForText('Press an arrow key');
  player.type('q');
  expect(await player.exited).toBe(0);
  expect(await player.getState()).toEqual(await getInitialTerminalState());
  await waitUntil(() => /join ada \(guest\) from 127.0.0.1\n.* leave ada/.test(server.log));
});

test("rendering follows the client's terminal, not the server's environment", async () => {
  const { port } = await startServer('', { env: { TERM: 'dumb', NO_COLOR: '1', LANG: 'C' } });
  const largeTerminal = await openSshTerminal(port, '-- --speed 15 --gems 3', {
    cols: 100,
    rows: 35,
  });
  await largeTerminal.waitForText('steer');
  expect(largeTerminal.rows[5]).toMatch(/^ {10}▓.*Gems 3/);
  expect(largeTerminal.bytes).toContain('38;5;');

  const vt100Terminal = await openSshTerminal(port, '--level meadow', {
    term: 'vt100',
    env: { LANG: 'C' },
  });
  await vt100Terminal.waitForText('Meadow');
  expect(vt100Terminal.bytes).not.toMatch(/[^\0-~]|\[[349]\d[;m]/);
  await (await openSshTerminal(port, '--gems 3', { cols: 0, rows: 0 })).waitForText('Gems 3');
});

test.each([
  ['Ctrl-Z', (player) => player.type('\x1a')],
  ['a resize', (player) => player.channel.setWindow(25, 80, 0, 0)],
])('%s pauses a solo game', async (_, interrupt) => {
  const player = await startScoredGame((await startServer()).port);
  interrupt(player);
  await player.waitForText('PAUSED');
});

test("a guest's dropped connection stores a score and replay, visible to other servers, but no saved game", async () => {
  const firstServer = await startServer();
  const secondServer = await startServer('', { directory: firstServer.directory });
  expect((await runSshCommand(secondServer.port, 'scores')).stdout).toBe('No scores yet.\n');
  (await startScoredGame(firstServer.port)).client.destroy();
  await waitUntil(() => firstServer.log.includes('leave'));
  const { stdout, status } = await runSshCommand(secondServer.port, 'scores --json');
  expect([JSON.parse(stdout), status]).toMatchObject([[{ name: 'ada', guest: true }], 0]);
  expect(readdirSync(join(firstServer.directory, 'replays'))).toHaveLength(1);
  expect(queryDatabase(firstServer.directory, 'SELECT * FROM saved_games')).toEqual([]);
});

test('a key owns its name and settings; other logins with that name are guests', async () => {
  const { port, directory } = await startServer();
  const privateKey = generateKey();
  await startGameAsNameOwner({ port, directory }, 'ada', privateKey);
  const owner = await openSshTerminal(port, '', { privateKey });
  await owner.waitForText(/Playing as ada ▓/);
  owner.type(`${KEYS.up}${KEYS.up}\r${KEYS.down}${KEYS.right}`);
  await owner.waitForText('--speed 11');
  expect(owner.text).not.toContain('Name');
  owner.type('q');
  await owner.exited;

  await (
    await openSshTerminal(port, '', { privateKey })
  ).waitForText(/Playing as ada ▓[^]*speed 11/);
  await (
    await openSshTerminal(port, '', { privateKey: generateKey() })
  ).waitForText(/ada \(guest\)[^]*speed 10/);
  await (await openSshTerminal(port)).waitForText('ada (guest)');
  await (
    await openSshTerminal(port, '', { privateKey, username: 'Autopilot' })
  ).waitForText('(guest)');
});

test('a signature from a different private key is rejected', async () => {
  const { port } = await startServer();
  const [offeredKey, signingKey] = [generateKey(), generateKey()].map((key) => utils.parseKey(key));
  offeredKey.sign = (data) => signingKey.sign(data);
  const authHandler = [{ type: 'publickey', username: 'ada', key: offeredKey }];
  await expect(connectClient(port, { authHandler })).rejects.toThrow(
    'authentication methods failed',
  );
});

test('a signature with an unknown hash algorithm is rejected', () => {
  const [authenticator, reject] = [
    new Authenticator(openTestStore().names, 'OpenSSH_9.2'),
    jest.fn(),
  ];
  const key = { data: utils.parseKey(generateKey()).getPublicSSH() };
  const signatureFields = {
    key,
    blob: Buffer.of(1),
    signature: Buffer.alloc(64),
    hashAlgo: 'unknown',
  };
  authenticator.handleRequest({ method: 'publickey', username: 'ada', ...signatureFields, reject });
  expect([authenticator.login, reject.mock.calls.length]).toEqual([undefined, 1]);
});

test('control characters are stripped from a name in the log and in scores', async () => {
  const server = await startServer();
  const player = await startScoredGame(server.port, { username: 'e\x1b]0;x\x07\nve' });
  player.type('\x03');
  await waitUntil(() => server.log.includes('leave e]0;xve (guest)'));
  expect(readScores(server.directory)).toMatchObject([{ name: 'e]0;xve' }]);
});

test('invalid and local-only commands are rejected with a reason', async () => {
  const { port } = await startServer();
  for (const [command, expectedReason, status] of [
    ['', 'add -t', 1],
    ['--speed 5', 'add -t', 1],
    ['--speed 99', '1 to 60', 2],
    ['--level package.json', 'no level "package.json" here', 2],
    ['--record out', 'unknown option', 2],
    ['--name bob', 'unknown option', 2],
    ['scores --data-dir .', 'unknown option', 2],
    ['--autopilot', 'only as the opponent', 2],
    ['simulate', 'unknown command', 2],
    ['replay', 'unknown command', 2],
    ['serve', 'unknown command', 2],
    ['ls', 'unknown command', 2],
    ['x'.repeat(600), 'at most 512', 2],
  ]) {
    const actual = { command, ...(await runSshCommand(port, command)) };
    expect(actual).toEqual({
      command,
      stdout: '',
      stderr: expect.stringContaining(expectedReason),
      status,
    });
  }
  expect((await runSshCommand(port, '--help')).stdout).toContain('--speed');
});

test('SFTP and port forwarding are rejected', async () => {
  const { port } = await startServer();
  const client = await connectClient(port);
  const getCallbackError = (sendRequest) => new Promise((resolve) => sendRequest(resolve));
  const errors = await Promise.all([
    getCallbackError((done) => client.sftp(done)),
    getCallbackError((done) => client.forwardOut('127.0.0.1', 0, '127.0.0.1', port, done)),
    getCallbackError((done) => client.forwardIn('127.0.0.1', 0, done)),
  ]);
  expect(errors.map(Boolean)).toEqual([true, true, true]);
});
