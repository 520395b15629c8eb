import { spawn, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import * as pty from '@lydell/node-pty';
import { Emulator } from './emulator';
import { createTempDirectory } from './directories';
import { waitUntil } from './wait';

export const ROOT = join(__dirname, '../..');
export const BIN = join(ROOT, 'bin/snake-tui.js');

const runningProcesses = new Set();

export function stopPrograms() {
  for (const program of runningProcesses) program.kill('SIGKILL');
  runningProcesses.clear();
}

/** Returns an environment that is isolated from the user's colours, locale and data directory. */
export function createEnvironment(overrides = {}) {
  const { PATH } = process.env;
  return {
    PATH,
    HOME: createTempDirectory(),
    TERM: 'xterm-256color',
    LANG: 'C.UTF-8',
    ...overrides,
  };
}

/** Spawns `file` in a pseudo-terminal, and returns the `Emulator` attached to it. */
export function spawnInTerminal(
  file,
  args,
  { columns = 80, rows = 25, env = {}, cwd = ROOT, responseDelayMs } = {},
) {
  const screen = new Emulator(columns, rows);
  const environment = createEnvironment(env);
  const child = pty.spawn(file, args, {
    cols: columns,
    rows,
    env: environment,
    name: environment.TERM,
    cwd,
  });
  runningProcesses.add(child);
  screen.onResponse(
    (response) => runningProcesses.has(child) && child.write(response),
    responseDelayMs,
  );
  child.onData((text) => screen.write(text));
  const exited = new Promise((resolve) => child.onExit(resolve)).then(async (exitEvent) => {
    runningProcesses.delete(child);
    await screen.flush();
    return exitEvent.signal ? `signal ${exitEvent.signal}` : exitEvent.exitCode;
  });
  const resize = (newColumns, newRows) => {
    screen.terminal.resize(newColumns, newRows);
    child.resize(newColumns, newRows);
  };
  return Object.assign(screen, { child, exited, resize, type: (keys) => child.write(keys) });
}

const splitArgs = (args) => (typeof args === 'string' ? args.split(' ').filter(Boolean) : args);

/** Spawns the built program in a pseudo-terminal. */
export function launchGame(
  args = '',
  { directory = createTempDirectory(), nodeArgs = [], bin = BIN, ...options } = {},
) {
  const argv = [...nodeArgs, bin, '--data-dir', directory, ...splitArgs(args)];
  return Object.assign(spawnInTerminal(process.execPath, argv, options), { directory });
}

/** Runs the built program synchronously, without a terminal. */
export function runCommand(args, directory = createTempDirectory()) {
  const argv = [BIN, '--data-dir', directory, ...splitArgs(args)];
  return spawnSync(process.execPath, argv, {
    encoding: 'utf8',
    env: createEnvironment(),
    maxBuffer: 1e9,
    timeout: 300_000,
  });
}

export const readScores = (directory) => JSON.parse(runCommand('scores --json', directory).stdout);

/** Starts the built server on an ephemeral port, and waits until it is listening. */
export async function startServer(
  args = '',
  { directory = createTempDirectory(), nodeArgs = [], env = {}, bin = BIN } = {},
) {
  const argv = [
    ...nodeArgs,
    bin,
    'serve',
    '--port',
    '0',
    '--data-dir',
    directory,
    ...splitArgs(args),
  ];
  const child = spawn(process.execPath, argv, { env: createEnvironment(env) });
  runningProcesses.add(child);
  const server = { child, directory, log: '' };
  for (const stream of [child.stdout, child.stderr])
    stream.on('data', (text) => (server.log += text));
  server.exited = new Promise((resolve) => child.on('close', resolve));
  await waitUntil(
    () => server.log.includes('Host key'),
    () => `the server to start: ${server.log}`,
  );
  server.port = Number(/ssh -p (\d+)/.exec(server.log)[1]);
  return server;
}

export function createTempFile(content, name = 'level.txt') {
  const path = join(createTempDirectory(), name);
  writeFileSync(path, content);
  return path;
}
