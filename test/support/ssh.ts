import { join } from 'node:path';
import { Client, utils } from 'ssh2';
import { Emulator } from './emulator';
import { createTempDirectory } from './directories';

export const generateKey = () => utils.generateKeyPairSync('ed25519').private;

export function connectClient(port, { username = 'ada', ...clientOptions } = {}) {
  return new Promise((resolve, reject) => {
    const client = new Client();
    client.on('ready', () => resolve(client)).on('error', reject);
    client.on('close', () => reject(new Error('closed')));
    client.connect({
      host: '127.0.0.1',
      port,
      username,
      tryKeyboard: true,
      readyTimeout: 0,
      ...clientOptions,
    });
  });
}

export function openChannel(client, command, options = {}) {
  return new Promise((resolve, reject) => {
    const onOpen = (error, channel) => (error ? reject(error) : resolve(channel));
    if (command) client.exec(command, options, onOpen);
    else client.shell(options.pty ?? false, { env: options.env }, onOpen);
  });
}

/** Opens an SSH session with a pseudo-terminal, and returns the `Emulator` attached to it. */
export async function openSshTerminal(
  port,
  command = '',
  { term = 'xterm-256color', cols = 80, rows = 25, env, client, ...login } = {},
) {
  client ??= await connectClient(port, login);
  const channel = await openChannel(client, command, { pty: { term, cols, rows }, env });
  const screen = new Emulator(cols || 80, rows || 24);
  screen.onResponse((response) => channel.writable && channel.write(response));
  channel.setEncoding('utf8').on('data', (text) => screen.write(text));
  const exited = new Promise((resolve) => channel.on('close', resolve)).then(async (status) => {
    await screen.flush();
    return status;
  });
  return Object.assign(screen, { client, channel, exited, type: (keys) => channel.write(keys) });
}

/** Runs `command` over SSH without a terminal. Returns its stdout, stderr and status. */
export async function runSshCommand(port, command, login) {
  const client = await connectClient(port, login);
  const channel = await openChannel(client, command);
  const result = { stdout: '', stderr: '' };
  channel.setEncoding('utf8').on('data', (text) => (result.stdout += text));
  channel.stderr.on('data', (text) => (result.stderr += text));
  result.status = await new Promise((resolve) => channel.on('close', resolve));
  client.end();
  return result;
}

/** Arguments for a game in which a snake moving right scores 10 and never collides. */
export const ENDLESS_GAME_ARGS = '--wrap --size 8x6 --gems 2 --seed 42';

export async function startScoredGame(port, options) {
  const player = await openSshTerminal(port, ENDLESS_GAME_ARGS, options);
  await player.waitForText('Press an arrow key');
  player.type('d');
  await player.waitForText('Score 10');
  return player;
}

/** Returns OpenSSH arguments that ignore the user's configuration, keys and known hosts. */
export function createSshTargetArgs({ port }, key = 'none') {
  const options = {
    IdentityFile: key,
    IdentitiesOnly: 'yes',
    UserKnownHostsFile: join(createTempDirectory(), 'known_hosts'),
    StrictHostKeyChecking: 'accept-new',
    LogLevel: 'INFO',
  };
  const settings = Object.entries(options).map(([name, value]) => `-o${name}=${value}`);
  return ['-F', 'none', ...settings, '-p', String(port), 'ada@127.0.0.1'];
}
