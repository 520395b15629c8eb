import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { buildSync } from 'esbuild';
import { createRandomState, nextRandomInt } from '../../../src/game/random';
import { createTempDirectory } from '../../support/directories';
import { createTestRequiring } from '../../support/prerequisites';
import { BIN, createEnvironment } from '../../support/program';

/** No process has this pid, on any system. */
export const DEAD_PROCESS_ID = `${2 ** 30}-1-1`;

let workerPath;

/** Returns Node's arguments for one task of worker.ts. */
export function createWorkerArgs(task, ...args) {
  if (!workerPath) {
    workerPath = join(createTempDirectory(), 'worker.cjs');
    const entryPoints = [join(__dirname, 'worker.ts')];
    buildSync({ entryPoints, bundle: true, platform: 'node', outfile: workerPath });
  }
  return [workerPath, task, ...args];
}

/** Starts a task of worker.ts, and resolves once it has printed something. */
export async function startWorker(task, ...args) {
  const child = spawn(process.execPath, createWorkerArgs(task, ...args), {
    stdio: ['pipe', 'pipe', 'inherit'],
  });
  const exited = once(child, 'exit').then(([status]) => status);
  await Promise.race([once(child.stdout, 'data'), exited]);
  return { child, exited, kill: () => (child.kill('SIGKILL'), exited) };
}

/** Runs Node, and kills it at I/O operation `killIndex`. If it survives, returns `operationCount`. */
export function runUntilKilled(args, killIndex = 0) {
  const { stdout, stderr, signal } = spawnSync(
    process.execPath,
    ['--require', join(__dirname, 'kill-injection.cjs'), ...args],
    { encoding: 'utf8', env: { KILL_INDEX: String(killIndex) } },
  );
  return { stdout, signal, operationCount: Number(/operations: (\d+)/.exec(stderr)?.[1]) };
}

/** Returns one seeded random index from each of `count` equal parts of 1 to `operationCount`. */
export function chooseKillIndexes(operationCount, count) {
  const random = createRandomState(1981);
  return Array.from({ length: count }, (_, part) =>
    Math.floor(1 + (part * operationCount + nextRandomInt(random, operationCount)) / count),
  );
}

export const testWithPrlimit = createTestRequiring('prlimit');

/** With a `limit` of 0, every write to a file fails as on a full disk. */
export function setFileSizeLimit(pid, limit) {
  execFileSync('prlimit', [`--pid=${pid}`, `--fsize=${limit}:`]);
}

/** Node options that start a process with a file size limit of 0. */
export const FULL_DISK_ARGS = ['--require', join(__dirname, 'full-disk.cjs')];

const isRoot = process.geteuid() === 0;

export const testWithPermissions = createTestRequiring('setpriv', isRoot ? undefined : true);

/** Runs the built program under file permissions, which root ignores unless it drops a capability. */
export function runWithPermissions(directory, ...args) {
  const prefix = isRoot ? ['setpriv', '--inh-caps=-all', '--bounding-set=-all'] : [];
  const [file, ...rest] = [...prefix, process.execPath, BIN, '--data-dir', directory, ...args];
  return spawnSync(file, rest, { encoding: 'utf8', env: createEnvironment() });
}

/** Removes write permission from a directory tree until the result is disposed of. */
export function makeReadOnly(directory) {
  execFileSync('chmod', ['-R', 'a-w', directory]);
  return { [Symbol.dispose]: () => execFileSync('chmod', ['-R', 'u+w', directory]) };
}
