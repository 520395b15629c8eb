import { execFileSync } from 'node:child_process';
import { cpSync, readFileSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getOwnerId } from '../../src/store/saved-games';
import { KEYS } from '../support/emulator';
import { createTempDirectory } from '../support/directories';
import { getFingerprint } from '../support/hosting';
import { launchGame, readScores, ROOT, spawnInTerminal, startServer } from '../support/program';
import { generateKey, openSshTerminal } from '../support/ssh';
import { copyFixture, GRACE_FINGERPRINT } from '../support/store';

/** Copies the data of release 1.1.0, with `privateKey` as the owner of the name grace. */
function copyFixtureForKey(privateKey) {
  const directory = copyFixture('1.1.0');
  const [path, fingerprint] = [join(directory, 'players.jsonl'), getFingerprint(privateKey)];
  writeFileSync(path, readFileSync(path, 'utf8').replaceAll(GRACE_FINGERPRINT, fingerprint));
  const getSavedPath = (key) => join(directory, 'kept', getOwnerId(key));
  renameSync(getSavedPath(GRACE_FINGERPRINT), getSavedPath(fingerprint));
  return directory;
}

async function runRightIntoWall(player, savedScore) {
  await player.waitForText(new RegExp(`Score ${savedScore} [^]*Press an arrow key`));
  player.type(KEYS.right);
  await player.waitForText('GAME OVER');
  player.type('\x03');
  await player.exited;
}

const runShellCommand = (cwd, command) =>
  execFileSync('sh', ['-c', command], { cwd, stdio: 'pipe' }).toString();

test('the tarball contains only runtime files, and the installed package plays and serves', async () => {
  // Pack a copy without dist, as in a fresh clone.
  const [sourceDirectory, installDirectory] = [createTempDirectory(), createTempDirectory()];
  const filter = (path) => !/\/(node_modules|\.git|dist)$/.test(path);
  cpSync(ROOT, sourceDirectory, { recursive: true, filter });
  const [packInfo] = JSON.parse(
    runShellCommand(sourceDirectory, `ln -s ${ROOT}/node_modules . && npm pack --json`),
  );
  const tarball = join(sourceDirectory, packInfo.filename);
  expect(statSync(tarball).size).toBeLessThan(400_000);
  expect(
    packInfo.files
      .map(({ path }) => path)
      .sort()
      .join(' '),
  ).toBe(
    'LICENSE README.md bin/snake-tui.js dist/NOTICES.txt dist/bot.js dist/main.js dist/serve.js package.json',
  );

  const globalInstallCommand = `npm install -g --offline --prefix ${createTempDirectory()} ${tarball} 2>&1`;
  expect(runShellCommand(installDirectory, globalInstallCommand)).not.toMatch(/install.script/i);
  runShellCommand(
    installDirectory,
    `echo {} > package.json && npm install --offline --no-audit ${tarball}`,
  );
  const notices = readFileSync(
    join(installDirectory, 'node_modules/snake-tui/dist/NOTICES.txt'),
    'utf8',
  );
  expect(notices).toMatch(/=== commander[^]*=== ssh2[^]*=== terminal-kit/);
  const spawnInstalled = (args) =>
    spawnInTerminal(join(installDirectory, 'node_modules/.bin/snake-tui'), args, {
      cwd: installDirectory,
    });
  const game = spawnInstalled(['--speed', '12', '--gems', '5']);
  await game.waitForText('Gems 5');
  game.type(KEYS.up);
  await game.waitForText('GAME OVER');
  await spawnInstalled(['serve', '--port', '0']).waitForText('Host key');

  // The installed package imports 1.1.0 data, and resumes a saved game locally and over SSH.
  const privateKey = generateKey();
  const bin = join(installDirectory, 'node_modules/.bin/snake-tui');
  const options = { directory: copyFixtureForKey(privateKey), bin, cwd: installDirectory };
  const localPlayer = launchGame('resume --mode apples', options);
  const { port } = await startServer('', options);
  const remotePlayer = await openSshTerminal(port, 'resume', { username: 'grace', privateKey });
  await Promise.all([runRightIntoWall(localPlayer, 20), runRightIntoWall(remotePlayer, 30)]);
  const scores = readScores(options.directory).filter(
    ({ mode, speed }) => mode === 'apples' && speed === 10,
  );
  const expectedResult = { outcome: 'lost', score: 190, steps: 33, replay: expect.any(String) };
  expect(scores.toSorted((a, b) => a.name.localeCompare(b.name))).toMatchObject([
    { name: 'ada', ...expectedResult },
    { name: 'grace', ...expectedResult },
  ]);
});
