import { execFileSync } from 'node:child_process';
import { generateKeyPairSync } from 'node:crypto';
import { chmodSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { networkInterfaces } from 'node:os';
import { join } from 'node:path';
import { parseEndpoint } from '../../src/cli/option-parsers';
import { getAddressKey, formatAddress } from '../../src/server/address';
import { createTempDirectory } from '../support/directories';
import { createKeyFile, runWithoutTerminal, createSshArgs } from '../support/hosting';
import { createTestRequiring } from '../support/prerequisites';
import { createTempFile, launchGame, runCommand, startServer } from '../support/program';
import { runSshCommand } from '../support/ssh';

const testWithSsh = createTestRequiring('ssh');
const generatePkcs8Key = () =>
  generateKeyPairSync('ed25519').privateKey.export({ type: 'pkcs8', format: 'pem' });

testWithSsh.each([
  ['is of type ssh-rsa', () => readFileSync(createKeyFile('-t', 'rsa', '-b', '2048'))],
  ['is of type ecdsa', () => readFileSync(createKeyFile('-t', 'ecdsa', '-m', 'PEM'))],
  ['has a passphrase', () => readFileSync(createKeyFile('-N', 'secret'))],
  ['is a public key', () => readFileSync(`${createKeyFile()}.pub`)],
  ['is in PKCS #8 format', generatePkcs8Key],
])('a valid host key that %s is rejected with that reason', (expectedReason, createKey) => {
  const directory = createTempDirectory();
  writeFileSync(join(directory, 'host-key'), createKey());
  const { status, stderr } = runCommand('serve --port 0', directory);
  expect([status, stderr]).toEqual([1, expect.stringContaining(expectedReason)]);
});

testWithSsh('a key from ssh-keygen is accepted with a BOM and CRLF line endings', async () => {
  const [directory, key] = [createTempDirectory(), createKeyFile()];
  const text = readFileSync(key, 'utf8').replaceAll('\n', '\r\n');
  writeFileSync(join(directory, 'host-key'), `\ufeff${text}`);
  const [, fingerprint] = String(execFileSync('ssh-keygen', ['-lf', key])).split(' ');
  expect((await startServer('', { directory })).log).toContain(fingerprint);
});

test('the server starts on a file system without hard links or file modes', async () => {
  const fatFileSystemScript = `
    const { promises } = require('node:fs');
    promises.link = promises.chmod = async () => {
      throw Object.assign(new Error('operation not permitted'), { code: 'EPERM' });
    };`;
  const nodeArgs = ['--require', createTempFile(fatFileSystemScript, 'fat.js')];
  const { directory, port } = await startServer('', { nodeArgs });
  expect((await runSshCommand(port, 'scores')).status).toBe(0);
  expect(readdirSync(directory)).toEqual(['host-key']);
  chmodSync(join(directory, 'host-key'), 0o755);
  expect((await startServer('', { nodeArgs, directory })).log).toContain('others may read');
});

testWithSsh('the server offers a post-quantum key exchange', async () => {
  const server = await startServer();
  const { output } = await runWithoutTerminal('ssh', ['-vv', ...createSshArgs(server), 'scores']);
  const [, kexAlgorithms] = /peer server KEXINIT proposal\s+.*KEX algorithms: (.*)/.exec(output);
  expect(kexAlgorithms).toContain('mlkem');
});

test.each(['127.0.0.1', 'localhost', '::', '::1', 'fe80::1%eth0', '::ffff:127.0.0.1'])(
  '--host accepts %s, with or without brackets and a port',
  (address) => {
    const endpoint = formatAddress(address, 2200);
    expect(parseEndpoint(endpoint)).toEqual({ address, port: 2200 });
    for (const text of [address, endpoint.slice(0, -5)])
      expect(parseEndpoint(text)).toEqual({ address });
  },
);

test('--host accepts the endpoint that the server logs', async () => {
  const hasIpv6 = JSON.stringify(networkInterfaces()).includes('"::1"');
  const server = await startServer(`--host ${hasIpv6 ? '[::1]' : '127.0.0.1'}`);
  const [, endpoint] = /listening on (\S+)/.exec(server.log);
  server.child.kill();
  await server.exited;
  await launchGame(`serve --host ${endpoint}`).waitForText(`listening on ${endpoint}`);
});

test.each([
  ['--host 127.0.0.1:1 --port 2', 'give only one'],
  ['--host 127.0.0.1:70000', 'from 0 to 65535'],
  ['--host 127.0.0.1:x', 'must be an address'],
])('serve %s is a usage error', (flags, expectedReason) => {
  expect(runCommand(`serve ${flags}`)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(expectedReason),
  });
});

test.each([
  ['2001:db8:0:1::1', '2001:db8:0:1:a:b:c:d', true],
  ['2001:db8::1', '2001:db8::a:b:c:d', true],
  ['2001::1:2:3:4:5', '2001:0:0:1::', true],
  ['2001:db8::1', '2001:db8:0:1::1', false],
  ['::ffff:192.0.2.1', '::ffff:192.0.2.2', false],
  ['192.0.2.1', '192.0.2.2', false],
])('%s and %s have the same address key: %s', (firstAddress, secondAddress, expected) => {
  expect(getAddressKey(firstAddress) === getAddressKey(secondAddress)).toBe(expected);
});
