import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync, existsSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { pathToFileURL } from 'node:url';
import { buildSync } from 'esbuild';
import { createTempDirectory } from '../support/directories';
import { ROOT } from '../support/program';
import { createScore, formatJsonLines } from '../support/scores';
import { waitUntil } from '../support/wait';

/** The `bin/snake-tui.js` of another build, to measure beside this one. */
export const { BASELINE } = process.env;

export const getPercentile = (values, fraction) =>
  values.toSorted((a, b) => a - b)[Math.floor((values.length - 1) * fraction)];
export const getMedian = (values) => getPercentile(values, 0.5);

export const formatNumber = (value) => Number(value.toPrecision(3)).toLocaleString('en');

export function reportFigure(label, figure) {
  console.log(`  ${label.padEnd(52)} ${figure}`);
}

export function reportRatio(label, value, referenceValue, unit, referenceLabel) {
  reportFigure(
    label,
    `${formatNumber(value)} ${unit}; ${referenceLabel} ${formatNumber(referenceValue)}; ratio ${formatNumber(value / referenceValue)}`,
  );
}

export async function measureDuration(work) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

/** Imports a source file bundled as in the built program: tsx adds a cost to every closure. */
export function importBundled(path) {
  const outfile = join(createTempDirectory(), 'bundle.mjs');
  buildSync({
    entryPoints: [join(ROOT, path)],
    bundle: true,
    platform: 'node',
    format: 'esm',
    outfile,
  });
  return import(pathToFileURL(outfile).href);
}

/** Sums Linux's `schedstat` over the threads of `pid`: CPU milliseconds and wake-ups. */
function readCpuUsage(pid) {
  const threads = readdirSync(`/proc/${pid}/task`).map((thread) =>
    readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8').split(' ').map(Number),
  );
  const sumField = (field) => threads.reduce((total, thread) => total + thread[field], 0);
  return { cpu: sumField(0) / 1e6, wakeUpCount: sumField(2) };
}

/** Returns CPU milliseconds per second, and the total number of wake-ups. */
export async function measureCpu(pid, seconds) {
  const before = readCpuUsage(pid);
  const elapsed = await measureDuration(() => setTimeout(seconds * 1000));
  const after = readCpuUsage(pid);
  return {
    cpu: ((after.cpu - before.cpu) * 1000) / elapsed,
    wakeUpCount: after.wakeUpCount - before.wakeUpCount,
  };
}

/** Returns launch options that preload probe.cjs, and functions that fetch its readings. */
export function createProbe(env = {}) {
  const file = join(createTempDirectory(), 'readings.json');
  const waitForReadings = async () => {
    await waitUntil(() => existsSync(file));
    const parsed = JSON.parse(readFileSync(file, 'utf8'));
    rmSync(file);
    return parsed;
  };
  return {
    options: {
      nodeArgs: ['--expose-gc', '--require', join(__dirname, 'probe.cjs')],
      env: { PROBE_FILE: file, ...env },
    },
    waitForReadings,
    read: ({ child }) => (child.kill('SIGURG'), waitForReadings()),
  };
}

/** Half of the `count` scores are on the default leaderboard, and the rest on 59 others. */
export function createDirectoryWithScores(count) {
  const directory = createTempDirectory();
  const scores = Array.from({ length: count }, (_, index) =>
    createScore({
      name: `player${index % 977}`,
      score: 10 * (1 + ((index * 7919) % 10)),
      steps: 50 + ((index * 104_729) % 5000),
      speed: index % 2 ? 10 : 1 + ((index / 2) % 60),
    }),
  );
  writeFileSync(join(directory, 'scores.jsonl'), formatJsonLines(scores));
  return directory;
}

export function writeLevels(directory, count = 200) {
  mkdirSync(join(directory, 'levels'));
  for (let index = 0; index < count; index++) {
    const rows = Array(22)
      .fill('.'.repeat(38))
      .with(1 + (index % 20), '.....@'.padEnd(7 + (index % 30), '.') + '#');
    writeFileSync(join(directory, 'levels', `level${index}.txt`), rows.join('\n'));
  }
}
