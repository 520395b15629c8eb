import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Log } from '../../src/server/log';
import { createTempDirectory } from '../support/directories';
import { getFingerprint } from '../support/hosting';
import { BIN, spawnInTerminal, launchGame, startServer } from '../support/program';
import { runSshCommand, generateKey, startScoredGame, openSshTerminal } from '../support/ssh';
import { FakeClock } from '../support/scene';
import { waitUntil } from '../support/wait';

function createFailingLog(code) {
  const [clock, sink] = [new FakeClock(), { text: '', code }];
  const log = new Log(async (bytes) => {
    if (sink.code) throw Object.assign(new Error(), { code: sink.code });
    sink.text += bytes.subarray(0, 1000);
    return Math.min(bytes.length, 1000);
  }, clock);
  return { clock, sink, log };
}

test('a blocked log buffers a bounded number of lines, in order, and counts the rest', async () => {
  const { clock, sink, log } = createFailingLog('EAGAIN');
  for (let line = 0; line < 100_000; line++) {
    log.writeLine(`line ${line}`);
    if (line % 10_000 === 0) await clock.advanceTime(1000);
  }
  sink.code = undefined;
  await clock.advanceTime(1000);
  const lines = sink.text.trimEnd().split('\n');
  expect(lines.pop()).toContain(`dropped ${100_000 - lines.length} lines`);
  expect(lines).toEqual(lines.map((_, line) => `line ${line}`));
  expect(sink.text.length).toBeLessThan(300_000);
});

test('lines lost to a full disk are counted when a write next succeeds', async () => {
  const { clock, sink, log } = createFailingLog('ENOSPC');
  for (const line of ['one', 'two']) {
    log.writeLine(line);
    await clock.advanceTime(1);
  }
  sink.code = undefined;
  log.writeLine('three');
  await log.flush();
  expect(sink.text).toMatch(/^three\n.* dropped 2 lines of this log\n$/);
});

async function startServerInTerminal() {
  const server = launchGame('serve --port 0', { columns: 200 });
  const [, port] = await server.waitForText(/ssh -p (\d+)/);
  return Object.assign(server, { port: Number(port) });
}

test("Ctrl-S in the host's terminal blocks the log, but no game", async () => {
  const server = await startServerInTerminal();
  server.type('\x13');
  await startScoredGame(server.port);
  expect(server.text).not.toContain('join');
  server.type('\x11');
  await server.waitForText('join ada');
});

test('Ctrl-S in the host terminal does not prevent shutdown', async () => {
  const server = await startServerInTerminal();
  server.type('\x13');
  await startScoredGame(server.port);
  server.child.kill('SIGTERM');
  expect(await server.exited).toBe(0);
});

test('SIGHUP gracefully stops a server that writes to the terminal', async () => {
  const server = await startServerInTerminal();
  const player = await startScoredGame(server.port);
  server.child.destroy();
  await player.waitForText('shutting down');
  await server.exited;
});

test('a server under nohup ignores SIGHUP', async () => {
  const cwd = createTempDirectory();
  const command = `touch nohup.out; exec nohup "${process.execPath}" "${BIN}" serve --port 0`;
  const server = spawnInTerminal('sh', ['-c', command], { cwd });
  await server.waitForText('nohup');
  const readLog = () => readFileSync(join(cwd, 'nohup.out'), 'utf8');
  const port = Number((await waitUntil(() => /ssh -p (\d+)/.exec(readLog())))[1]);
  const player = await startScoredGame(port);
  server.child.destroy();
  server.child.kill('SIGHUP');
  expect((await runSshCommand(port, 'scores')).status).toBe(0);
  await startScoredGame(port);
  expect(player.text).toContain('Score');
  server.child.kill('SIGTERM');
  await waitUntil(() => readLog().includes('stop: SIGTERM'));
});

test('the log has the key of each join, and the reason for each leave', async () => {
  const server = await startServer();
  const privateKey = generateKey();
  for (const [username, disconnect, cause] of [
    ['quit-key', (player) => player.type('q'), 'quit'],
    ['ctrl-c', (player) => player.type('\x03'), 'quit'],
    ['close', (player) => player.client.end(), 'connection closed'],
    ['bad-packet', (player) => player.client._sock.write('?'.repeat(64)), 'connection lost ('],
    ['shutdown', () => server.child.kill(), 'the server is shutting down\n'],
  ]) {
    const player = await openSshTerminal(server.port, '', { username, privateKey });
    await player.waitForText('Playing as');
    disconnect(player);
    await waitUntil(() => server.log.includes(`leave ${username}`));
    const playerLabel = `${username} from 127.0.0.1`;
    expect(server.log).toContain(`join ${playerLabel} with key ${getFingerprint(privateKey)}\n`);
    expect(server.log).toContain(`leave ${playerLabel}: ${cause}`);
  }
});

test('the log has the reason for a rejected connection', async () => {
  const server = await startServer('--max-players 1');
  await openSshTerminal(server.port);
  await expect(openSshTerminal(server.port)).rejects.toThrow();
  await waitUntil(() => server.log.includes('drop 127.0.0.1: the server is full'));
});

test('a rejected game is logged with its reason, not as a fault', async () => {
  const server = await startServer();
  const player = await openSshTerminal(server.port, 'resume', { privateKey: generateKey() });
  await player.exited;
  const [, cause] = await waitUntil(() => /leave ada from \S+ (.*)\n/.exec(server.log));
  expect(player.rows.join('')).toContain(`snake-tui: ${cause}`);
});
