import { chownSync, readdirSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getInitialTerminalState } from '../support/emulator';
import { createTempDirectory } from '../support/directories';
import {
  getFingerprint,
  startGameAsNameOwner,
  runWithoutTerminal,
  getOwnerKey,
  createSshArgs,
} from '../support/hosting';
import { createTestRequiring } from '../support/prerequisites';
import { runCommand, readScores, startServer } from '../support/program';
import { runSshCommand, generateKey, startScoredGame, openSshTerminal } from '../support/ssh';
import { waitUntil } from '../support/wait';
import { queryDatabase } from '../support/store';
import { fitName } from '../../src/screen/names';

const BAN_MESSAGE = 'you are banned from this server';
const runSuccessfulCommand = (args, directory) => {
  const { status, stdout, stderr } = runCommand(args, directory);
  expect([status, stderr]).toEqual([0, '']);
  return stdout;
};
const getLoginError = (port, login) =>
  runSshCommand(port, 'scores', login).then(({ stderr }) => stderr, String);
const waitForLeave = (server, name) => waitUntil(() => server.log.includes(`leave ${name}`));

/** Returns a data directory that a server has used. */
function createServerDirectory() {
  const directory = createTempDirectory();
  writeFileSync(join(directory, 'host-key'), generateKey());
  return directory;
}

async function saveScoreAndQuit(server, name, key) {
  (await startGameAsNameOwner(server, name, key)).type('\x03');
  await waitForLeave(server, name);
}

test('ban disconnects the name and its key on every server, and unban reverts it', async () => {
  const firstServer = await startServer();
  const secondServer = await startServer('', { directory: firstServer.directory });
  const privateKey = generateKey();
  const owner = await startGameAsNameOwner(firstServer, 'mallory', privateKey);
  const sameKeyPlayer = await openSshTerminal(secondServer.port, '', {
    username: 'mal',
    privateKey,
  });
  const otherPlayer = await startScoredGame(firstServer.port);

  expect(runSuccessfulCommand('ban MALLORY', firstServer.directory)).toContain(
    `its key ${getFingerprint(privateKey)}`,
  );
  for (const player of [owner, sameKeyPlayer]) {
    expect(await player.exited).toBe(1);
    expect(player.text).toContain(BAN_MESSAGE);
    expect(await player.getState()).toEqual(await getInitialTerminalState());
  }
  await waitUntil(() => firstServer.log.includes(`leave mallory from 127.0.0.1: ${BAN_MESSAGE}`));
  expect(readScores(firstServer.directory)).toMatchObject([{ name: 'mallory' }]);
  expect(otherPlayer.text).toContain('Score');

  const logins = [{ username: 'mallory' }, { username: 'ma11ory' }, { username: 'x', privateKey }];
  for (const login of logins)
    expect(await getLoginError(secondServer.port, login)).toContain(BAN_MESSAGE);
  expect(runSuccessfulCommand('unban mallory', firstServer.directory)).toContain('Unbanned');
  for (const login of logins) expect(await getLoginError(secondServer.port, login)).toBe('');
});

createTestRequiring('ssh')(
  'a ban recorded while no server is running is enforced, and OpenSSH shows the reason',
  async () => {
    const directory = createServerDirectory();
    expect(runSuccessfulCommand('ban ada', directory)).toContain('which no key owns');
    const server = await startServer('', { directory });
    for (const args of [
      [...createSshArgs(server), 'scores'],
      ['-N', ...createSshArgs(server)],
    ]) {
      const { output } = await runWithoutTerminal('ssh', args);
      expect(output).toContain(BAN_MESSAGE);
      expect(output).not.toContain('No scores');
    }
  },
);

test('unban reports another ban that still applies', async () => {
  const directory = createServerDirectory();
  for (const name of ['eve', 'ev\u0435']) runSuccessfulCommand(`ban ${name}`, directory);
  expect(runSuccessfulCommand('unban eve', directory)).toContain('still banned');
});

test('forget removes the scores from a running server, and releases the name', async () => {
  const server = await startServer();
  await saveScoreAndQuit(server, 'mallory', generateKey());
  await saveScoreAndQuit(server, 'ada', generateKey());
  expect((await runSshCommand(server.port, 'scores')).stdout).toContain('mallory');
  expect(runSuccessfulCommand('forget Mallory', server.directory)).toMatch(
    /removed 1 score\b.*name is free/,
  );
  expect((await runSshCommand(server.port, 'scores')).stdout).not.toContain('mallory');

  const privateKey = generateKey();
  const newOwner = await startScoredGame(server.port, { username: 'mallory', privateKey });
  await waitUntil(() => getOwnerKey(server.directory, 'mallory') === getFingerprint(privateKey));
  newOwner.type('\x03');
  await newOwner.exited;
  const identities = readScores(server.directory).map(({ name, guest }) => [name, guest]);
  expect(identities.sort()).toEqual([
    ['ada', undefined],
    ['mallory', undefined],
  ]);
});

test.each([
  ['is disconnected', ['forget'], (player) => player.waitForText('has removed your name')],
  ['is banned too', ['ban', 'forget'], (player) => player.waitForText(/banned|has removed/)],
  ['quits before the moderation poll', ['forget'], (player) => player.type('\x03')],
])(
  'no score is saved for a player who is forgotten during a game and %s',
  async (_, commands, endSession) => {
    const server = await startServer();
    const player = await startGameAsNameOwner(server, 'mallory', generateKey());
    for (const command of commands) runSuccessfulCommand(`${command} mallory`, server.directory);
    await endSession(player);
    await waitForLeave(server, 'mallory');
    expect(readScores(server.directory)).toEqual([]);
    const files = readdirSync(server.directory, { recursive: true });
    expect(files.filter((file) => file.endsWith('.replay'))).toEqual([]);
  },
);

test.each([
  [['unban', 'nobody'], '"nobody" is not banned'],
  [['forget', 'nobody'], '"nobody" has no scores and no owner'],
  [['ban', ' \x1b'], 'printable'],
  [['ban'], "missing required argument 'name|key'"],
  [['ban', 'ada'], 'no server has used'],
  [['bans'], 'no server has used'],
  [['ban', 'two', 'names'], 'too many arguments'],
])('%j is rejected, and writes nothing', (args, expectedReason) => {
  const directory = createTempDirectory();
  expect(runCommand(args, directory)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(expectedReason),
  });
  expect(readdirSync(directory)).toEqual([]);
});

test('ban, unban and forget are unavailable over SSH', async () => {
  const server = await startServer();
  await saveScoreAndQuit(server, 'ada', generateKey());
  runSuccessfulCommand('ban eve', server.directory);
  const initialRows = queryDatabase(
    server.directory,
    'SELECT name FROM bans UNION ALL SELECT name FROM claims',
  );
  for (const command of ['ban ada', 'unban eve', 'forget ada']) {
    expect(await runSshCommand(server.port, command)).toMatchObject({ status: 2, stdout: '' });
  }
  expect(
    queryDatabase(server.directory, 'SELECT name FROM bans UNION ALL SELECT name FROM claims'),
  ).toEqual(initialRows);
  expect(readScores(server.directory)).toHaveLength(1);
});

(process.getuid() === 0 ? test : test.skip)(
  'a file created by root is owned by the owner of the data directory',
  () => {
    const directory = createServerDirectory();
    chownSync(directory, 61_234, 61_234);
    runSuccessfulCommand('ban eve', directory);
    expect(statSync(join(directory, 'snake-tui.db')).uid).toBe(61_234);
  },
);

test.each([
  ['in an arena', (name) => fitName(`~${name}`, 13)],
  ['on a leaderboard', (name) => `${fitName(name, 24)} (guest)`],
  ['in the log', (name) => `${name} (guest)`],
])('ban accepts a name as it is displayed %s', async (_, formatName) => {
  const server = await startServer();
  const username = 'BossIsAnIdiotAndEveryoneKnowsIt';
  const player = await openSshTerminal(server.port, '', { username });
  await player.waitForText('Playing as');
  await waitUntil(() => queryDatabase(server.directory, 'SELECT * FROM logins').length > 0);
  expect(runSuccessfulCommand(['ban', formatName(username)], server.directory)).toContain(
    `Banned "${username}"`,
  );
  await player.waitForText(BAN_MESSAGE);
});

test('ban and unban accept a key fingerprint, and bans lists every ban', async () => {
  const server = await startServer();
  const privateKey = generateKey();
  const key = getFingerprint(privateKey);
  expect(runSuccessfulCommand('bans', server.directory)).toBe('Nobody is banned.\n');
  runSuccessfulCommand(['ban', key], server.directory);
  expect(runSuccessfulCommand('ban eve', server.directory)).toContain('Nobody has used that name');
  expect(await getLoginError(server.port, { username: 'anyone', privateKey })).toContain(
    BAN_MESSAGE,
  );
  expect(JSON.parse(runSuccessfulCommand('bans --json', server.directory))).toEqual([
    { key },
    { name: 'eve' },
  ]);
  expect(runSuccessfulCommand('bans', server.directory)).toContain(key);

  runSuccessfulCommand(['unban', key], server.directory);
  expect(await getLoginError(server.port, { username: 'anyone', privateKey })).toBe('');
  expect(JSON.parse(runSuccessfulCommand('bans --json', server.directory))).toEqual([
    { name: 'eve' },
  ]);
});

test.each([
  ['SHA256:abc', '43 base64 characters'],
  ['~Somebod#3yz', 'matches no player'],
  ['x'.repeat(33), 'at most 32 characters'],
])('ban rejects %s, and records no ban', (target, expectedReason) => {
  const directory = createServerDirectory();
  expect(runCommand(['ban', target], directory)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(expectedReason),
  });
  expect(runSuccessfulCommand('bans --json', directory)).toBe('[]\n');
});
