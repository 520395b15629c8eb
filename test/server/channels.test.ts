import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { getInitialTerminalState } from '../support/emulator';
import { createTempDirectory } from '../support/directories';
import { runWithoutTerminal, createSshArgs } from '../support/hosting';
import { createTestRequiring } from '../support/prerequisites';
import { spawnInTerminal, startServer } from '../support/program';
import { connectClient, generateKey, startScoredGame } from '../support/ssh';
import { waitUntil } from '../support/wait';

const testWithSsh = createTestRequiring('ssh');

/** ssh2's client has no public API that opens a session without a command. */
function openEmptySession(client) {
  return new Promise((resolve) => {
    const onOpen = Object.assign((_, channel) => resolve(channel), { type: 'session' });
    client._protocol.session(client._chanMgr.add(onOpen), 65_536, 32_768);
  });
}

async function stopAndReadLog(server) {
  server.child.kill();
  await server.exited;
  return server.log;
}

test('closing or dropping a session with no command logs no fault', async () => {
  const server = await startServer();
  const client = await connectClient(server.port);
  for (let iteration = 0; iteration < 5; iteration++) {
    const session = await openEmptySession(client);
    session.resume().close();
    await once(session, 'close');
  }
  await openEmptySession(client);
  client.end();
  expect(await stopAndReadLog(server)).not.toContain('fault');
});

testWithSsh('sftp is rejected immediately, on a dedicated or multiplexed connection', async () => {
  const server = await startServer();
  const controlPath = join(createTempDirectory(), 'socket');
  const multiplexedArgs = createSshArgs(server, [], `ControlPath=${controlPath}`);
  spawnInTerminal('ssh', ['-MN', ...multiplexedArgs]);
  await waitUntil(() => existsSync(controlPath));
  expect((await runWithoutTerminal('sftp', createSshArgs(server))).output).toContain(
    'subsystem request failed',
  );
  expect((await runWithoutTerminal('sftp', multiplexedArgs)).status).toBe(255);
  expect((await runWithoutTerminal('ssh', [...multiplexedArgs, 'scores'])).output).toContain(
    'No scores yet',
  );
  expect(await stopAndReadLog(server)).not.toContain('fault');
});

test('opening too many sessions closes the connection with a reason', async () => {
  const server = await startServer();
  const player = await startScoredGame(server.port);
  for (let index = 0; index < 64; index++) void openEmptySession(player.client);
  await player.waitForText('only 4 sessions');
  expect(await player.getState()).toEqual(await getInitialTerminalState());
});

test('the shutdown message mentions a saved game only to players with a key', async () => {
  const server = await startServer();
  const playerWithKey = await startScoredGame(server.port, { privateKey: generateKey() });
  const guest = await startScoredGame(server.port, { username: 'bob' });
  server.child.kill();
  await playerWithKey.waitForText(/shutting down[^]*just reconnect[^]*is saved.*resume/);
  await guest.exited;
  expect(guest.text).toContain('just reconnect');
  expect(guest.text).not.toContain('saved');
});
