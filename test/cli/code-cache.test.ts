import { spawnSync } from 'node:child_process';
import {
  cpSync,
  existsSync,
  mkdirSync,
  readFileSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { createTempFile, launchGame, ROOT } from '../support/program';
import { waitUntil } from '../support/wait';

/** `--help` would exit before the timer that writes the cache fires. */
const RUN_TIMERS_AT_EXIT = `setTimeout = (callback) => (process.on('exit', callback), { unref() {} });`;

function copyPackage() {
  const directory = createTempDirectory();
  for (const file of ['bin', 'dist/main.js'])
    cpSync(join(ROOT, file), join(directory, file), { recursive: true });
  const [bundle, bin] = [join(directory, 'dist/main.js'), join(directory, 'bin/snake-tui.js')];
  return { bundle, bin, cache: `${bundle}.${process.version}.cache` };
}

function installPackage() {
  const { bundle, bin, cache } = copyPackage();
  const args = ['--require', createTempFile(RUN_TIMERS_AT_EXIT, 'timers.js'), bin, '--help'];
  const runHelp = () => {
    const { status, stdout } = spawnSync(process.execPath, args, { encoding: 'utf8' });
    expect(status).toBe(0);
    return stdout;
  };
  expect(runHelp()).toContain('emulated');
  return { bundle, bin, cache, runHelp };
}

test('starting a game writes the cache', async () => {
  const { bin, cache } = copyPackage();
  await launchGame('--speed 10', { bin }).waitForText('Score');
  expect(await waitUntil(() => existsSync(cache))).toBe(true);
});

test('a run that compiles more code extends the cache', async () => {
  const { bin, cache } = installPackage();
  const initialSize = statSync(cache).size;
  launchGame('--speed 10', { bin });
  expect(await waitUntil(() => statSync(cache).size > initialSize)).toBe(true);
});

test('a valid cache is not rewritten', () => {
  const { cache, runHelp } = installPackage();
  const initialMtimeMs = statSync(cache).mtimeMs;
  expect([runHelp(), statSync(cache).mtimeMs]).toEqual([
    expect.stringContaining('emulated'),
    initialMtimeMs,
  ]);
});

test('a changed bundle of the same length invalidates the cache', () => {
  const { bundle, runHelp } = installPackage();
  writeFileSync(bundle, readFileSync(bundle, 'utf8').replace('emulated', 'EMULATED'));
  expect(runHelp()).toContain('EMULATED');
});

test.each([
  ['truncated', (bytes) => bytes.subarray(0, bytes.length - 1001)],
  ['empty', () => ''],
  ['corrupted', (bytes) => bytes.fill(7, bytes.length - 200_000, bytes.length - 100_000)],
])('a cache that is %s is regenerated', (_, corruptBytes) => {
  const { cache, runHelp } = installPackage();
  const corruptedBytes = Buffer.from(corruptBytes(readFileSync(cache)));
  writeFileSync(cache, corruptedBytes);
  expect(runHelp()).toContain('emulated');
  expect(readFileSync(cache).equals(corruptedBytes)).toBe(false);
});

test('the program runs when the cache cannot be written', () => {
  const { cache, runHelp } = installPackage();
  rmSync(cache);
  mkdirSync(cache);
  expect(runHelp()).toContain('emulated');
});
