import { once } from 'node:events';
import { connect } from 'node:net';
import { Server } from 'ssh2';
import { systemClock } from '../../src/cli/system-clock';
import { createRemoteInterpreter } from '../../src/cli/remote';
import { createTokenBucket, DEFAULT_LIMITS } from '../../src/server/limits';
import { Lobby } from '../../src/multiplayer/lobby';
import { GameServer } from '../../src/server/server';
import { getInitialTerminalState } from '../support/emulator';
import {
  connectClient,
  generateKey,
  ENDLESS_GAME_ARGS,
  runSshCommand,
  openChannel,
  startScoredGame,
  openSshTerminal,
} from '../support/ssh';
import { FakeClock } from '../support/scene';
import { waitUntil } from '../support/wait';
import { listAllScores, openTestStore } from '../support/store';
import { Scheduler } from '../../src/common/scheduler';
import { createScore } from '../support/scores';

let server, logLines, store;
afterEach(() => server?.stop());
afterEach(() => jest.restoreAllMocks());

/** Starts a server in this process, so that `limits` without a flag can be set. Returns its port. */
function startInProcessServer(limits, clock = systemClock) {
  store = openTestStore();
  const lobby = new Lobby(clock, 500);
  logLines = [];
  server = new GameServer(generateKey(), {
    store,
    lobby,
    clock,
    scheduler: new Scheduler(),
    limits: { ...DEFAULT_LIMITS, ...limits },
    addressSettings: { host: '127.0.0.1' },
    interpretCommand: createRemoteInterpreter({ store, lobby }, {}),
    log: (line) => logLines.push(line),
  });
  return server.listen('127.0.0.1', 0);
}

async function expectSnakeMoving(player) {
  const getHeadPosition = () => JSON.stringify(player.findGlyphs('►'));
  const initialPosition = getHeadPosition();
  await waitUntil(() => getHeadPosition() !== initialPosition);
  expect(player.text).not.toMatch(/PAUSED|GAME OVER/);
}

test('the token bucket allows a burst, and then a steady rate', () => {
  let timeMs = 0;
  const consumeTokens = createTokenBucket({ burst: 100, perSecond: 10 }, () => timeMs);
  timeMs += 1e6;
  expect(consumeTokens(100)).toBe(true);
  timeMs += 1000;
  expect([consumeTokens(10), consumeTokens(1)]).toEqual([true, false]);
});

test('a client that never logs in is disconnected with a reason', async () => {
  const clock = new FakeClock();
  const socket = connect(await startInProcessServer({}, clock), '127.0.0.1');
  await waitUntil(() => clock.timers.size > 0);
  await clock.advanceTime(60_000);
  expect((await socket.toArray()).join('')).toContain('no login within 1 minute');
});

test('a client that stops after the key exchange is disconnected with a reason', async () => {
  const clock = new FakeClock();
  const authHandler = () => void clock.advanceTime(60_000);
  const connectPromise = connectClient(await startInProcessServer({}, clock), { authHandler });
  await expect(connectPromise).rejects.toThrow('no login within 1 minute');
});

test('15 minutes after the last key, the terminal is restored and the idle timeout is reported', async () => {
  const clock = new FakeClock();
  const player = await openSshTerminal(await startInProcessServer({}, clock));
  await player.waitForText('► Play');
  for (const item of ['► Levels', '► Daily']) {
    await clock.advanceTime(15 * 60_000 - 1);
    player.type('s');
    await player.waitForText(item);
  }
  await clock.advanceTime(15 * 60_000);
  await player.waitForText('idle');
  player.client.end();
  await player.exited;
  expect(player.text.trim()).toBe('snake-tui: idle for 15 minutes');
  expect(await player.getState()).toEqual(await getInitialTerminalState());
});

test('keys over the rate limit are dropped, but Q still quits', async () => {
  const player = await openSshTerminal(
    await startInProcessServer({ keys: { perSecond: 0, burst: 2 } }),
  );
  await player.waitForText('► Play');
  player.type('sssssss');
  await player.waitForText('► Daily');
  player.type('sq');
  expect(await player.exited).toBe(0);
  expect(player.bytes.match(/►/g)).toHaveLength(4);
});

test('a connection is limited to one game', async () => {
  const port = await startInProcessServer();
  const firstPlayer = await startScoredGame(port);
  const secondPlayer = await openSshTerminal(port, '', { client: firstPlayer.client });
  await secondPlayer.waitForText('only one game');
  await expectSnakeMoving(firstPlayer);
});

test('a connection is limited to four sessions', async () => {
  const client = await connectClient(await startInProcessServer());
  const terminals = await Promise.all(
    [1, 2, 3, 4, 5].map(() => openSshTerminal(0, '', { client })),
  );
  expect(await terminals[4].exited).toBe(1);
  expect(terminals[4].text).toContain('only 4 sessions');
  await terminals[3].waitForText('only one game');
});

test('a banned client has a grace period to open a session and read the reason, and is then disconnected', async () => {
  const clock = new FakeClock();
  const port = await startInProcessServer({}, clock);
  await store.names.ban({ name: 'ada' });
  const [slowClient, idleClient] = [await connectClient(port), await connectClient(port)];
  await clock.advanceTime(1000);
  await (await openSshTerminal(port, '', { client: slowClient })).waitForText('you are banned');
  slowClient.end();
  const disconnectError = once(idleClient, 'error');
  await clock.advanceTime(2000);
  expect(String(await disconnectError)).toContain('you are banned');
});

test('the addresses of one IPv6 /64 share a limit', async () => {
  const port = await startInProcessServer({ maxPerAddress: 1 });
  const addresses = ['2001:db8::1', '2001:db8::2', '2001:db8:0:1::1'];
  server.listener.prependListener('connection', (socket) =>
    Object.defineProperty(socket, 'remoteAddress', { value: addresses.shift() }),
  );
  await connectClient(port);
  await expect(connectClient(port)).rejects.toThrow('too many players from your address');
  await connectClient(port);
});

test('a client that ignores pings stays connected until the idle timeout, which is logged', async () => {
  jest.replaceProperty(Server, 'KEEPALIVE_CLIENT_INTERVAL', 5);
  const clock = new FakeClock();
  const player = await openSshTerminal(await startInProcessServer({}, clock));
  await player.waitForText('Playing as');
  player.client._sock.pause();
  const [{ client, socket }] = server.connections.values();
  const ping = jest.spyOn(client._protocol, 'ping');
  await waitUntil(() => ping.mock.calls.length > 60 || socket.destroyed);
  await clock.advanceTime(15 * 60_000 - 1);
  expect(logLines.join()).not.toContain('leave');
  await clock.advanceTime(1);
  await waitUntil(() =>
    logLines.join().includes('leave ada (guest) from 127.0.0.1: idle for 15 minutes'),
  );
  player.client._sock.resume();
  await player.waitForText('idle for 15 minutes');
  expect(await player.getState()).toEqual(await getInitialTerminalState());
  player.client.end();
});

test.each([
  ['keys', ({ channel }) => channel.write('w'.repeat(10_000))],
  [
    'resizes',
    ({ channel }) => [...Array(200).keys()].map((index) => channel.setWindow(30, 80 + index)),
  ],
])('a flood of %s ends only that session', async (_, sendFlood) => {
  const port = await startInProcessServer({ bytes: { ...DEFAULT_LIMITS.bytes, perSecond: 1 } });
  const [otherPlayer, floodingPlayer] = [await startScoredGame(port), await startScoredGame(port)];
  for (let batch = 0; batch < 10; batch++) sendFlood(floodingPlayer);
  await floodingPlayer.waitForText('too much input');
  await expectSnakeMoving(otherPlayer);
});

test('invalid protocol data and a connection reset do not affect other players', async () => {
  const port = await startInProcessServer();
  const otherPlayer = await startScoredGame(port);
  (await startScoredGame(port)).client._sock.resetAndDestroy();
  for (const invalidInput of ['GET / HTTP/1.1\r\n\r\n', `SSH-2.0-x\r\n${'\xff'.repeat(500)}`]) {
    const socket = connect(port, '127.0.0.1').on('error', () => {});
    await once(socket.resume().end(invalidInput), 'close');
  }
  await expectSnakeMoving(otherPlayer);
});

test('a client that stops reading is paused without affecting others, and then gets the current frame', async () => {
  const port = await startInProcessServer();
  const [otherPlayer, stalledPlayer] = [await startScoredGame(port), await startScoredGame(port)];
  const [connection] = [...server.connections.values()].slice(-1);
  // Corking the server socket simulates a stalled link without filling the kernel buffers.
  connection.socket.cork();
  const repaintTimer = setInterval(() => stalledPlayer.type('\x0c'), 5);
  await waitUntil(() => [...connection.sessions][0].terminal.isOutputStalled);
  await expectSnakeMoving(otherPlayer);
  clearInterval(repaintTimer);
  expect(connection.socket.writableLength).toBeLessThan(20_000);
  connection.socket.uncork();
  await stalledPlayer.waitForText(/Score 10[^]*PAUSED/);
});

test('terminal responses neither reset the idle timeout nor count towards the key rate limit', async () => {
  const clock = new FakeClock();
  const player = await openSshTerminal(
    await startInProcessServer({ keys: { perSecond: 0, burst: 1 } }, clock),
  );
  await player.waitForText('► Play');
  player.type(`${'\x1b[0n'.repeat(50)}s`);
  await player.waitForText('► Levels');
  await clock.advanceTime(15 * 60_000 - 41);
  player.type('\x1b[0n');
  player.channel.setWindow(30, 100);
  // Its reply shows that the resize has arrived. The repaint is due 40 ms later.
  await openChannel(player.client, 'who');
  await clock.advanceTime(40);
  await waitUntil(() => player.bytes.split('Playing as').length > 2);
  await clock.advanceTime(1);
  await player.waitForText('idle');
  player.client.end();
});

test('an address over its storage quota can still play, and is notified that nothing is stored', async () => {
  const port = await startInProcessServer({
    storagePerDay: { ...DEFAULT_LIMITS.storagePerDay, leaderboard: 1 },
  });
  const playOnce = async (speed, username) => {
    const player = await openSshTerminal(port, `${ENDLESS_GAME_ARGS} --speed ${speed}`, {
      username,
    });
    await player.waitForText('Press an arrow key');
    player.type('d');
    await player.waitForText('Score 10');
    player.type('\x03');
    await player.exited;
    player.client.end();
    return player.text;
  };
  expect(await playOnce(20, 'ada')).not.toContain('Not stored');
  expect(await playOnce(21, 'bob')).toContain('Not stored: your address is over');
  expect(await playOnce(20, 'eve')).not.toContain('Not stored');
  expect(
    listAllScores(store)
      .map(({ name }) => name)
      .sort(),
  ).toEqual(['ada', 'eve']);
});

test('scores lists at most 100 leaderboards, and keeps those with more players', async () => {
  const port = await startInProcessServer();
  const scores = [
    createScore(),
    createScore({ name: 'bob' }),
    ...Array.from({ length: 120 }, (_, seed) => createScore({ seed })),
  ];
  await Promise.all(
    scores.map((score, index) => store.games.saveGame({ id: `${index}`, score, generation: 0 })),
  );
  const { stdout } = await runSshCommand(port, 'scores');
  expect(stdout.match(/^Gems/gm)).toHaveLength(100);
  expect(stdout).toContain('bob');
});

test('a login pings only connections with the same key', async () => {
  const port = await startInProcessServer();
  const privateKey = generateKey();
  await startScoredGame(port, { privateKey });
  await startScoredGame(port, { username: 'bob', privateKey: generateKey() });
  await startScoredGame(port, { username: 'guest' });
  const pings = [...server.connections.values()].map(({ client }) =>
    jest.spyOn(client._protocol, 'ping'),
  );
  await startScoredGame(port, { privateKey });
  await startScoredGame(port, { username: 'guest' });
  expect(pings.map(({ mock }) => mock.calls.length)).toEqual([1, 0, 0]);
});
