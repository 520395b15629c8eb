import { execFileSync } from 'node:child_process';
import fc from 'fast-check';
import { parsePublicAddress } from '../../src/cli/option-parsers';
import { createRemoteInterpreter } from '../../src/cli/remote';
import { sanitizeName } from '../../src/common/printable';
import { resolvePublicAddress } from '../../src/server/public-address';
import { createTestLobby } from './test-lobby';

afterEach(() => jest.restoreAllMocks());

const LONG_HOST = 'ec2-203-0-113-25.ap-southeast-2.compute.amazonaws.example';

/** Returns the arguments that `ssh` would get if the invitation's rows were pasted into `sh`. */
function pasteInvitation({ rows }) {
  const index = rows.findIndex((row) => row.includes('ssh -t'));
  const script = `ssh() { printf '%s\\n' "$@"; }\n${rows.slice(index, index + 2).join('\n')}`;
  return execFileSync('sh', ['-c', script], { encoding: 'utf8' }).split('\n').slice(0, -1);
}

async function expectInvitationToWork(roomName, host = 'snake.example') {
  const { joinRoom, startSession, lobby, store } = createTestLobby();
  const publicAddress = { host, port: 2222 };
  const ada = joinRoom('ada', roomName, { mode: 'duel' }, { publicAddress, rowCount: 23 });
  const args = pasteInvitation(ada);
  expect(args.slice(0, 5)).toEqual(['-t', '-p', '2222', host, '--']);
  const reply = createRemoteInterpreter({ store, lobby }, {})(args.slice(5).join(' '), {});
  expect(reply.kind).toBe('play');
  startSession('bob', reply.scene);
  expect(lobby.findRoom(roomName).memberCount).toBe(2);
  return ada;
}

test.each([
  'den',
  'our  den',
  '-x',
  '--',
  '--help',
  '-a b',
  `ada's "den"`,
  'a&b;$HOME*',
  'back\\slash',
  'café',
  'Дом',
  'w w'.repeat(10),
])('the invitation to the room %s works when pasted', (name) => expectInvitationToWork(name));

test('the invitation to any room works when pasted', async () => {
  const names = fc
    .oneof(fc.string({ maxLength: 32 }), fc.string({ unit: 'grapheme', maxLength: 4 }))
    .map(sanitizeName)
    .filter(Boolean);
  await fc.assert(
    fc.asyncProperty(names, async (name) => void (await expectInvitationToWork(name))),
    { numRuns: 40 },
  );
});

test('an invitation that is wider than the screen works when pasted', () =>
  expectInvitationToWork('our den', LONG_HOST));

test.each([
  ['our den', `--room '"our den"' `],
  ['-x', '--room=-x '],
])('the invitation shows the name %s', (name, expectedText) => {
  expect(createTestLobby().joinRoom('ada', name, { mode: 'duel' }).text).toContain(expectedText);
});

describe('the public address', () => {
  const findExternalAddress = () => '192.0.2.9';

  test.each([
    ['0.0.0.0', 'snake.example', '10.0.0.1', { host: 'snake.example', port: 2222 }],
    ['0.0.0.0', '[2001:db8::1]:22', '10.0.0.1', { host: '2001:db8::1', port: 22 }],
    ['0.0.0.0', undefined, '10.0.0.1', { host: '10.0.0.1', port: 2222 }],
    ['::', undefined, '::ffff:10.0.0.1', { host: '10.0.0.1', port: 2222 }],
    ['0.0.0.0', undefined, '127.0.0.1', { host: '192.0.2.9', port: 2222 }],
    ['127.0.0.1', undefined, '127.0.0.1', { host: '127.0.0.1', port: 2222 }],
  ])(
    'with --host %s and --public-address %s, reached at %s',
    (host, flag, localAddress, expected) => {
      const settings = { host, publicAddress: flag && parsePublicAddress(flag) };
      const socket = { localAddress, localPort: 2222 };
      expect(resolvePublicAddress(settings, socket, findExternalAddress)).toEqual(expected);
    },
  );

  test.each(['', '-oFoo', 'a b', 'a;b', 'ada@host', 'host:0', 'host:70000', 'host:'])(
    'rejects "%s"',
    (text) => expect(() => parsePublicAddress(text)).toThrow('--public-address'),
  );
});
