import { execFileSync, spawn } from 'node:child_process';
import { join } from 'node:path';
import { utils } from 'ssh2';
import { getKeyFingerprint } from '../../src/server/host-key';
import { createTempDirectory } from './directories';
import { createEnvironment } from './program';
import { startScoredGame } from './ssh';
import { openTestStore } from './store';
import { waitUntil } from './wait';

export const getFingerprint = (key) => getKeyFingerprint(utils.parseKey(key).getPublicSSH());

export const getOwnerKey = (directory, name) => openTestStore(directory).names.getOwnerKey(name);

/** Starts a scored game, and waits until `privateKey` has claimed `username`. */
export async function startGameAsNameOwner({ port, directory }, username, privateKey) {
  const player = await startScoredGame(port, { username, privateKey });
  const { names } = openTestStore(directory);
  await waitUntil(() => names.getOwnerKey(username));
  return player;
}

export function createKeyFile(...options) {
  const path = join(createTempDirectory(), 'key');
  execFileSync('ssh-keygen', ['-q', '-N', '', '-f', path, '-t', 'ed25519', ...options]);
  return path;
}

/** Returns OpenSSH arguments that ignore the user's configuration, keys and known hosts. */
export function createSshArgs({ port }, keys = [], ...extraOptions) {
  const options = [
    ...extraOptions,
    ...(keys.length > 0 ? keys : ['none']).map((key) => `IdentityFile=${key}`),
    'IdentitiesOnly=yes',
    `UserKnownHostsFile=${join(createTempDirectory(), 'known_hosts')}`,
    'StrictHostKeyChecking=accept-new',
    `Port=${port}`,
  ];
  return ['-F', 'none', ...options.map((option) => `-o${option}`), 'ada@127.0.0.1'];
}

/** Runs `program` until it exits. Returns its status and its combined stdout and stderr. */
export function runWithoutTerminal(program, args) {
  const child = spawn(program, args, {
    env: createEnvironment(),
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  let output = '';
  for (const stream of [child.stdout, child.stderr]) stream.on('data', (text) => (output += text));
  return new Promise((resolve) => child.on('close', (status) => resolve({ status, output })));
}
