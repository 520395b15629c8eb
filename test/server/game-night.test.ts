import { createRemoteInterpreter } from '../../src/cli/remote';
import { Scheduler } from '../../src/common/scheduler';
import { Lobby } from '../../src/multiplayer/lobby';
import { DEFAULT_LIMITS } from '../../src/server/limits';
import { GameServer } from '../../src/server/server';
import { createTestRequiring } from '../support/prerequisites';
import { spawnInTerminal, startServer } from '../support/program';
import { FakeClock } from '../support/scene';
import { createSshTargetArgs, generateKey, openSshTerminal, runSshCommand } from '../support/ssh';
import { openTestStore } from '../support/store';
import { waitUntil } from '../support/wait';

const testWithSsh = createTestRequiring('ssh');

const getSshOptions = (server) => createSshTargetArgs(server).slice(0, -3);

testWithSsh(
  'a pasted invitation joins the room for a full round, its results and the next round',
  async () => {
    const server = await startServer();
    const startClient = (name, command, options) => {
      const target = ['-t', '-p', String(server.port), `${name}@127.0.0.1`];
      return spawnInTerminal('ssh', [...getSshOptions(server), ...target, '--', command], options);
    };
    const ada = startClient('ada', 'arena --room "our den" --round-seconds 10 --level orchard');
    const [invitation] = await ada.waitForText(/ssh -t -p \d+ 127\.0\.0\.1 -- --room .*'/);
    const script = `ssh() { command ssh ${getSshOptions(server).join(' ')} -l bob "$@"; }; ${invitation}`;
    const bob = spawnInTerminal('sh', ['-c', script]);
    await bob.waitForText(/Time 0:\d\d/);
    const wallScreen = startClient('wall', 'watch --room "our den" --ascii --no-color', {
      rows: 23,
    });
    const resultPattern = /ROUND OVER[^]*\d +~(ada|bob) +\d+[^]*\d +~(?!\1)(ada|bob) +\d+/;
    await Promise.all([ada, bob, wallScreen].map((client) => client.waitForText(resultPattern)));
    await ada.waitForText(/Time 0:0[1-9]/);
    expect((await runSshCommand(server.port, 'scores --json')).stdout.trim()).toBe('[]');
  },
);

test('the wall screen shows --public-address, and then the public arena', async () => {
  const { port } = await startServer('--public-address snake.example:22');
  const wallScreen = await openSshTerminal(port, 'watch --auto', { username: 'wall' });
  await wallScreen.waitForText('ssh -t -p 22 snake.example');
  const ada = await openSshTerminal(port, '--mode arena');
  await wallScreen.waitForText('Autopilot');
  const bob = await openSshTerminal(port, 'arena', { username: 'bob' });
  await ada.waitForText(/~bob \d+/);
  bob.client.destroy();
  await ada.waitForText(/Autopilot \d+/);
});

test.each([
  ['arena --round-seconds 30', 'arena --room NAME'],
  ['arena --room den --round-seconds 9', 'from 10 to 600, not "9"'],
  ['arena --room den --round-seconds 601', 'from 10 to 600, not "601"'],
  ['duel --room den --round-seconds 30', 'cannot honour --round-seconds'],
  ['arena --level manor', 'cannot honour --level'],
  ['watch ada --auto', 'no name or --room'],
])('"%s" is a usage error', async (command, expectedMessage) => {
  const terminal = await openSshTerminal((await startServer()).port, command, { cols: 200 });
  expect(await terminal.exited).toBe(2);
  expect(terminal.text).toContain(expectedMessage);
});

test('a wall screen is exempt from the idle timeout', async () => {
  const [clock, store, logLines] = [new FakeClock(), openTestStore(), []];
  const lobby = new Lobby(clock, 500);
  const server = new GameServer(generateKey(), {
    store,
    lobby,
    clock,
    scheduler: new Scheduler(),
    limits: { ...DEFAULT_LIMITS, idleTimeoutSeconds: 30 },
    addressSettings: { host: '127.0.0.1' },
    interpretCommand: createRemoteInterpreter({ store, lobby }, {}),
    log: (line) => logLines.push(line),
  });
  const port = await server.listen('127.0.0.1', 0);
  const wallScreen = await openSshTerminal(port, 'watch --auto', { username: 'wall' });
  const ada = await openSshTerminal(port);
  await Promise.all([wallScreen.waitForText('COME AND PLAY'), ada.waitForText('Playing as')]);
  await clock.advanceTime(100_000);
  await waitUntil(() => logLines.some((line) => /leave ada.*idle/.test(line)));
  expect(lobby.findMember('wall')).toBeDefined();
  for (const { client } of [wallScreen, ada]) client.destroy();
  await server.stop();
});
