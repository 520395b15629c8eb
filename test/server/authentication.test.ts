import { execFileSync } from 'node:child_process';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { RemotePlayer } from '../../src/server/remote-player';
import { createTempDirectory } from '../support/directories';
import {
  getFingerprint,
  createKeyFile,
  startGameAsNameOwner,
  runWithoutTerminal,
  createSshArgs,
} from '../support/hosting';
import { createTestRequiring } from '../support/prerequisites';
import { spawnInTerminal, readScores, startServer } from '../support/program';
import {
  connectClient,
  ENDLESS_GAME_ARGS,
  generateKey,
  startScoredGame,
  openSshTerminal,
} from '../support/ssh';
import { waitUntil } from '../support/wait';
import { openTestStore, queryDatabase } from '../support/store';

const testWithSsh = createTestRequiring('ssh');

async function startServerWithAdaKey(key) {
  const server = await startServer();
  await openTestStore(server.directory).names.claim('ada', getFingerprint(key));
  return server;
}

async function waitForFirstJoin(server) {
  return (await waitUntil(() => /join (.*)\n/.exec(server.log)))[1];
}

const formatJoinEntry = (name, key) => `${name} from 127.0.0.1 with key ${getFingerprint(key)}`;

describe('guest status', () => {
  const createRemotePlayer = (store, name, key) => new RemotePlayer({ name, key }, store);

  test.each([
    ['bob', undefined, 'with an SSH key'],
    ['ADA', undefined, 'belongs to another'],
    ['ada', 'two', 'belongs to another'],
    ['\u0430da', 'two', 'looks like one'],
    ['bob', 'one', 'already owns 3'],
    ['autopilot', 'two', 'Autopilot'],
    ['Aut\u03bfpiIot', 'two', 'Autopilot'],
  ])(
    '%s with key %s is a guest with a reason, and claims no name',
    async (name, key, expectedReason) => {
      const directory = createTempDirectory();
      const store = openTestStore(directory);
      for (const ownedName of ['ada', 'b', 'c']) await store.names.claim(ownedName, 'one');
      const initialClaims = queryDatabase(directory, 'SELECT * FROM claims');
      const player = createRemotePlayer(store, name, key);
      await player.claimName();
      expect([player.getIdentity().guest, player.guestReason]).toEqual([
        true,
        expect.stringContaining(expectedReason),
      ]);
      expect(player.guestReason.length).toBeLessThanOrEqual(70);
      expect(queryDatabase(directory, 'SELECT * FROM claims')).toEqual(initialClaims);
    },
  );

  test('of two players with the same unclaimed name, the second to claim it becomes a guest', async () => {
    const store = openTestStore(createTempDirectory());
    const players = [
      createRemotePlayer(store, 'ada', 'one'),
      createRemotePlayer(store, 'ada', 'two'),
    ];
    expect(players.map((player) => !!player.getIdentity().guest)).toEqual([false, false]);
    for (const player of players.toReversed()) await player.claimName();
    expect(players.map((player) => !!player.getIdentity().guest)).toEqual([true, false]);
  });

  test('a player whose claim cannot be saved is a guest', async () => {
    const directory = createTempDirectory();
    mkdirSync(join(directory, 'snake-tui.db'));
    const player = createRemotePlayer(openTestStore(directory), 'ada', 'one');
    await player.claimName();
    expect(player.guestReason).toContain('could not save');
  });
});

test('a name is claimed by playing, not by logging in', async () => {
  const server = await startServer();
  const [lateKey, ownerKey] = [generateKey(), generateKey()];
  const latePlayer = await openSshTerminal(server.port, ENDLESS_GAME_ARGS, { privateKey: lateKey });
  await latePlayer.waitForText('Press an arrow key');
  await startGameAsNameOwner(server, 'ada', ownerKey);
  expect(queryDatabase(server.directory, 'SELECT key FROM claims')).toEqual([
    { key: getFingerprint(ownerKey) },
  ]);
  latePlayer.type('d');
  await latePlayer.waitForText('Score 10');
  latePlayer.type('\x03');
  await latePlayer.waitForText('this name belongs to another SSH key');
  await waitUntil(() => server.log.includes('leave'));
  expect(readScores(server.directory)).toMatchObject([{ name: 'ada', guest: true }]);
});

test('a guest with no key and an unclaimed name gets no exit message', async () => {
  const player = await startScoredGame((await startServer()).port);
  player.type('\x03');
  await player.exited;
  expect(player.text).not.toContain('guest');
});

test('a non-OpenSSH client logs in with the owner key if it has it, or else with its first key', async () => {
  const [firstKey, secondKey, ownerKey] = [generateKey(), generateKey(), generateKey()];
  for (const [keys, expected] of [
    [[firstKey, secondKey, ownerKey], formatJoinEntry('ada', ownerKey)],
    [[firstKey, secondKey], formatJoinEntry('ada (guest)', firstKey)],
  ]) {
    const server = await startServerWithAdaKey(ownerKey);
    const authHandler = [
      ...keys.map((key) => ({ type: 'publickey', username: 'ada', key })),
      { type: 'keyboard-interactive', username: 'ada', prompt: () => {} },
    ];
    await openSshTerminal(server.port, '', { authHandler });
    expect(await waitForFirstJoin(server)).toBe(expected);
  }
});

test('a non-OpenSSH client is not offered password authentication, but may use it', async () => {
  const { port } = await startServer();
  let offeredMethods;
  await connectClient(port, {
    authHandler(methods) {
      offeredMethods = methods;
      return methods ? { type: 'password', username: 'ada', password: 'x' } : 'none';
    },
  });
  expect(offeredMethods).toEqual(['publickey', 'keyboard-interactive']);
});

test('paramiko, which makes only one attempt, is accepted with its first key', async () => {
  const [server, privateKey] = [await startServerWithAdaKey(generateKey()), generateKey()];
  await openSshTerminal(server.port, '', {
    privateKey,
    tryKeyboard: false,
    ident: 'paramiko_5.0.0',
  });
  expect(await waitForFirstJoin(server)).toBe(formatJoinEntry('ada (guest)', privateKey));
});

testWithSsh.each([0, 1, 2])('the owner key is found after %i other keys', async (keyIndex) => {
  const keys = [createKeyFile(), createKeyFile('-t', 'ecdsa'), createKeyFile()];
  const ownerKey = readFileSync(keys[keyIndex]);
  const server = await startServerWithAdaKey(ownerKey);
  spawnInTerminal('ssh', createSshArgs(server, keys, 'BatchMode=yes'));
  expect(await waitForFirstJoin(server)).toBe(formatJoinEntry('ada', ownerKey));
});

testWithSsh('the client is not prompted for the passphrase of a non-owner key', async () => {
  const ownerKey = createKeyFile();
  const server = await startServerWithAdaKey(readFileSync(ownerKey));
  spawnInTerminal('ssh', createSshArgs(server, [createKeyFile('-N', 'secret'), ownerKey]));
  expect(await waitForFirstJoin(server)).toBe(formatJoinEntry('ada', readFileSync(ownerKey)));
});

testWithSsh.each([1, 3])(
  'BatchMode with %i keys logs in as a guest under a claimed name',
  async (length) => {
    const server = await startServerWithAdaKey(generateKey());
    const keys = Array.from({ length }, () => createKeyFile());
    const args = createSshArgs(server, keys, 'BatchMode=yes');
    expect(await runWithoutTerminal('ssh', [...args, 'scores'])).toMatchObject({ status: 0 });
    const guest = spawnInTerminal('ssh', args);
    expect(await waitForFirstJoin(server)).toBe(
      formatJoinEntry('ada (guest)', readFileSync(keys[0])),
    );
    await guest.waitForText('Playing as');
    guest.type('\x03');
    await guest.waitForText('You are a guest: this name belongs to another SSH key.');
    expect(guest.text).not.toContain('partial');
  },
);

/** Writes a FIDO public key file. A client can offer the key without the private key. */
function createSecurityKeyFile() {
  const type = 'sk-ssh-ed25519@openssh.com';
  const fields = [Buffer.from(type), Buffer.alloc(32, 7), Buffer.from('ssh:')];
  const blob = Buffer.concat(fields.flatMap((field) => [Buffer.of(0, 0, 0, field.length), field]));
  const path = join(createTempDirectory(), 'key.pub');
  writeFileSync(path, `${type} ${blob.toString('base64')}\n`);
  return path;
}

testWithSsh('no signature is requested from a key of an unsupported type', async () => {
  const server = await startServer();
  const certifiedKeyPath = createKeyFile();
  execFileSync('ssh-keygen', [
    '-q',
    '-s',
    createKeyFile(),
    '-I',
    'ada',
    '-n',
    'ada',
    `${certifiedKeyPath}.pub`,
  ]);
  const args = createSshArgs(
    server,
    [createSecurityKeyFile()],
    `CertificateFile=${certifiedKeyPath}-cert.pub`,
  );
  const { output } = await runWithoutTerminal('ssh', ['-v', ...args, 'scores']);
  expect(output).toMatch(/Offering public key.*ED25519-SK/);
  expect(output).toMatch(/Offering public key.*ED25519-CERT/);
  expect(output).not.toContain('Server accepts key');

  const guest = spawnInTerminal('ssh', args);
  await guest.waitForText('Playing as');
  guest.type('\x03');
  await guest.waitForText('your SSH key is not plain Ed25519');
});

testWithSsh('any password logs in as a guest, and is neither logged nor stored', async () => {
  const server = await startServer();
  const player = spawnInTerminal(
    'ssh',
    createSshArgs(server, [], 'PreferredAuthentications=password'),
  );
  await player.waitForText('password:');
  player.type('swordfish\r');
  expect(await waitForFirstJoin(server)).toBe('ada (guest) from 127.0.0.1');
  expect(server.log).not.toContain('swordfish');
  for (const file of readdirSync(server.directory))
    expect(readFileSync(join(server.directory, file), 'latin1')).not.toContain('swordfish');
});
