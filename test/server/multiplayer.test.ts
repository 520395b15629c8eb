import { spawnSync } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { createKeyFile } from '../support/hosting';
import { createTestRequiring } from '../support/prerequisites';
import {
  createEnvironment,
  spawnInTerminal,
  launchGame,
  runCommand,
  readScores,
  startServer,
} from '../support/program';
import { startDelayProxy } from '../support/proxy';
import { ENDLESS_GAME_ARGS, createSshTargetArgs } from '../support/ssh';
import { createEndlessGameArgs } from '../support/faults';
import { waitUntil } from '../support/wait';

const testWithSsh = createTestRequiring('ssh');
const createSshArgs = (server, name, key) => [
  ...createSshTargetArgs(server, key).slice(0, -1),
  `${name}@127.0.0.1`,
];
const openSshClient = (server, name, command, key) =>
  spawnInTerminal('ssh', ['-t', ...createSshArgs(server, name, key), '--', command]);
const runSshClient = (server, command) =>
  spawnSync('ssh', [...createSshArgs(server, 'eve'), '--', command], {
    encoding: 'utf8',
    env: createEnvironment(),
  });

async function scoreFirstGem(player) {
  await player.waitForText('Press an arrow key');
  player.type('d');
  await player.waitForText('Score 10');
  return player;
}

testWithSsh('two players duel in a room, a third spectates, and a fourth is rejected', async () => {
  const server = await startServer();
  const ada = openSshClient(server, 'ada', '--mode duel --room "our den" --size 20x12 --speed 1');
  await ada.waitForText('Waiting for a friend in the room our den');
  const bob = openSshClient(server, 'bob', "--room 'OUR DEN'");
  await ada.waitForText(/~ada.*Rounds 0 - 0.*~bob/);
  await openSshClient(server, 'cy', 'watch --room "our den"').waitForText('Watching the room');
  await bob.waitForText('1 watching');
  const rejectedClient = openSshClient(server, 'dee', '--room "our den"');
  expect(await rejectedClient.exited).toBe(1);
  expect(rejectedClient.text).toContain('is full');
  const { stdout } = runSshClient(server, 'who --json');
  expect(JSON.parse(stdout).map(({ name }) => name)).toEqual(['ada', 'bob', 'cy']);
  await waitUntil(() => server.log.includes('leave dee'));
  expect(stdout + server.log).not.toMatch(/our den/i);
  bob.type('\x03');
  await ada.waitForText('YOU WIN');
});

testWithSsh('who lists a game, and watch spectates it by name or from the menu', async () => {
  const server = await startServer();
  expect(runSshClient(server, 'who').stdout).toBe('Nobody is here.\n');
  await scoreFirstGem(openSshClient(server, 'ada', ENDLESS_GAME_ARGS));
  expect(runSshClient(server, 'who').stdout).toMatch(/10 {2}Gems: 8x6.* ada \(guest\)/);
  await openSshClient(server, 'bob', 'watch ada').waitForText(/Score 10[^]*Watching ada/);
  const menuClient = openSshClient(server, 'cy', 'watch');
  await menuClient.waitForText(/► ~ada +Gems: 8x6/);
  menuClient.type('\r');
  await menuClient.waitForText('Watching ada');
});

testWithSsh(
  'a game is released from an unresponsive connection, but not from a responsive one',
  async () => {
    const [server, key] = [await startServer(), createKeyFile()];
    const proxy = await startDelayProxy(server.port, 0);
    await scoreFirstGem(openSshClient(proxy, 'ada', ENDLESS_GAME_ARGS, key));
    await openSshClient(server, 'ada', 'resume', key).waitForText('no game to resume');
    proxy.stalledUntilMs = performance.now() + 1e6;
    await openSshClient(server, 'ada', 'resume', key).waitForText(/Score 10[^]*Press an arrow key/);
    await waitUntil(() => server.log.includes('stopped responding'));
    proxy.close();
  },
);

testWithSsh('forget deletes a saved game too, so that its score cannot return', async () => {
  const [server, key] = [await startServer(), createKeyFile()];
  for (const leavesFirst of [true, false]) {
    const ada = await scoreFirstGem(openSshClient(server, 'ada', ENDLESS_GAME_ARGS, key));
    if (leavesFirst) await (ada.type('\x03'), ada.exited);
    await waitUntil(() => runCommand('forget ADA', server.directory).status === 0);
    await ada.exited;
    await openSshClient(server, 'ada', 'resume', key).waitForText('no game to resume');
  }
  expect(runSshClient(server, 'forget ada').stderr).toContain('unknown command "forget"');
});

testWithSsh('a player with a key can resume after a server restart', async () => {
  const key = createKeyFile();
  const firstServer = await startServer();
  const ada = await scoreFirstGem(openSshClient(firstServer, 'ada', ENDLESS_GAME_ARGS, key));
  firstServer.child.kill();
  await ada.waitForText('is saved');
  await firstServer.exited;
  const secondServer = await startServer('', { directory: firstServer.directory });
  await openSshClient(secondServer, 'bob', 'resume').waitForText(
    'only for players with an SSH key',
  );
  await openSshClient(secondServer, 'ada', 'resume', key).waitForText(
    /Score 10[^]*Press an arrow key/,
  );
});

testWithSsh(
  'a new file in the levels directory is playable at once, and an invalid one is logged',
  async () => {
    const server = await startServer();
    const levelDirectory = join(server.directory, 'levels');
    mkdirSync(levelDirectory);
    writeFileSync(join(levelDirectory, 'office.txt'), '..@.*.\n......\n');
    writeFileSync(join(levelDirectory, 'broken.txt'), '......\n');
    await openSshClient(server, 'ada', '--level Office').waitForText(/office.*Press an arrow key/);
    await waitUntil(() => server.log.includes('levels/broken.txt'));
    expect(runSshClient(server, `--level ${join(levelDirectory, 'office.txt')}`).stderr).toContain(
      'there is no level',
    );
    expect(runCommand('simulate --level office', server.directory).stdout).toContain('"won"');
  },
);

test('a resumed local game survives SIGKILL, and is ranked once', async () => {
  const firstGame = await scoreFirstGem(launchGame(createEndlessGameArgs()));
  const { directory } = firstGame;
  firstGame.child.kill('SIGHUP');
  await firstGame.exited;
  const resumedGame = launchGame('resume', { directory });
  await resumedGame.waitForText(/Score 10[^]*Press an arrow key/);
  expect(runCommand('resume', directory)).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('no game'),
  });
  resumedGame.child.kill('SIGKILL');
  await resumedGame.exited;
  await launchGame('resume --mode gems', { directory }).waitForText('Score 10');
  expect(readScores(directory)).toHaveLength(1);
});

test('--race accepts a gem game replay, and rejects an apples replay with a reason', async () => {
  const path = join(createTempDirectory(), 'run');
  runCommand(['simulate', '--record', path]);
  const game = launchGame(['replay', path, '--race', '--name', 'bob']);
  await game.waitForText(/Par \d+[^]*Press an arrow key/);
  runCommand(['simulate', '--mode', 'apples', '--size', '8x6', '--record', path]);
  expect(runCommand(['replay', path, '--race'])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('gem game'),
  });
});
