import { execFileSync, spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { getInitialTerminalState } from '../support/emulator';
import { createTempDirectory } from '../support/directories';
import { createTestRequiring } from '../support/prerequisites';
import { createEnvironment, spawnInTerminal, startServer } from '../support/program';
import { connectClient, ENDLESS_GAME_ARGS, createSshTargetArgs } from '../support/ssh';

const testWithSsh = createTestRequiring('ssh');

const runSsh = (args) => spawnSync('ssh', args, { encoding: 'utf8', env: createEnvironment() });

testWithSsh(
  'a client with no key plays without a prompt, its terminal is restored and its score is saved',
  async () => {
    const server = await startServer();
    const player = spawnInTerminal('ssh', [
      '-t',
      ...createSshTargetArgs(server),
      '--',
      ...ENDLESS_GAME_ARGS.split(' '),
    ]);
    await player.waitForText('Press an arrow key');
    player.type('d');
    await player.waitForText('Score 10');
    player.resize(100, 30);
    await player.waitForText('PAUSED');
    player.type('q');
    expect(await player.exited).toBe(0);
    expect(await player.getState()).toEqual(await getInitialTerminalState());
    expect(runSsh([...createSshTargetArgs(server), 'scores']).stdout).toMatch(
      /10 .* ada \(guest\)/,
    );
    expect(runSsh(createSshTargetArgs(server)).stderr).toContain('add -t');
  },
);

testWithSsh.each(['ed25519', 'ecdsa', 'rsa'])('an %s key is recognised', async (type) => {
  const key = join(createTempDirectory(), 'key');
  execFileSync('ssh-keygen', ['-q', '-t', type, '-N', '', '-f', key]);
  await spawnInTerminal('ssh', createSshTargetArgs(await startServer(), key)).waitForText(
    'Playing as ada ▓',
  );
});

testWithSsh('the logged fingerprint matches that of ssh-keygen', async () => {
  const { directory, log } = await startServer();
  const keygenOutput = execFileSync('ssh-keygen', ['-l', '-f', join(directory, 'host-key')]);
  expect(log).toContain(String(keygenOutput).split(' ')[1]);
});

testWithSsh('a full server reports the reason for the rejection', async () => {
  const server = await startServer('--max-players 1');
  await connectClient(server.port);
  expect(runSsh(createSshTargetArgs(server)).stderr).toContain('the server is full');
});

testWithSsh('a client with no session receives the disconnect reason', async () => {
  const server = await startServer();
  const client = spawnInTerminal('ssh', ['-vN', ...createSshTargetArgs(server)], { columns: 200 });
  await client.waitForText('Entering interactive session');
  server.child.kill();
  await client.waitForText('snake-tui: the server is shutting down');
});
