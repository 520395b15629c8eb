import { execSync } from 'node:child_process';
import { cpSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createTempDirectory } from '../support/directories';
import { spawnInTerminal, launchGame, ROOT } from '../support/program';
import { formatJsonLines } from '../support/scores';
import {
  BASELINE,
  reportRatio,
  createDirectoryWithScores,
  getMedian,
  reportFigure,
  formatNumber,
  measureDuration,
} from './measure';

const RUN_COUNT = 61;

/** Returns the milliseconds from `start` until the output matches `pattern`. */
export async function measureTimeToText(pattern, start) {
  let program;
  const time = await measureDuration(async () => {
    program = start();
    await new Promise((resolve) =>
      program.child.onData(() => pattern.test(program.bytes) && resolve()),
    );
  });
  program.child.kill('SIGKILL');
  await program.exited;
  return time;
}

const measureFloor = () =>
  measureDuration(() => new Promise(spawnInTerminal(process.execPath, ['-e', '0']).child.onExit));

export async function benchmarkStartUp() {
  const [smallDirectory, largeDirectory] = [
    createDirectoryWithScores(10),
    createDirectoryWithScores(100_000),
  ];
  const playersDirectory = createTempDirectory();
  const lines = Array.from({ length: 100_000 }, (_, index) => ({
    version: 1,
    player: `SHA256:${index}`,
    reached: 2,
  }));
  writeFileSync(join(playersDirectory, 'players.jsonl'), formatJsonLines(lines));
  const baselineDirectory = createDirectoryWithScores(10);
  const cases = [
    ['title', '', smallDirectory],
    ['title, 100,000 lines of players', '', playersDirectory],
    ['a game, 10 scores', '--speed 10', smallDirectory],
    ['a game, 100,000 scores', '--speed 10', largeDirectory],
    ['800 gems', '--gems 800', smallDirectory],
    ['78x44', '--size 78x44', smallDirectory],
    ['the campaign', '--mode campaign', smallDirectory],
    ...(BASELINE
      ? [
          ['title, baseline', '', baselineDirectory, BASELINE],
          ['a game, baseline', '--speed 10', baselineDirectory, BASELINE],
        ]
      : []),
  ];
  // The first start imports the scores, and writes the code cache after its first frame.
  for (const [, args, directory, bin] of cases) {
    const first = launchGame(args, { directory, bin });
    await first.waitForText('quit');
    await setTimeout(1000);
    first.type('\x03');
    await first.exited;
  }
  const uncached = createTempDirectory();
  for (const file of ['bin', 'dist/main.js'])
    cpSync(join(ROOT, file), join(uncached, file), { recursive: true });
  cases.push([
    'a game, with no code cache',
    '--speed 10',
    smallDirectory,
    join(uncached, 'bin/snake-tui.js'),
  ]);
  const floors = [];
  const times = cases.map(() => []);
  for (let run = 0; run < RUN_COUNT; run++) {
    floors.push(await measureFloor());
    for (const [index, [, args, directory, bin]] of cases.entries()) {
      times[index].push(
        await measureTimeToText(/quit/, () => launchGame(args, { directory, bin })),
      );
    }
  }
  cases.forEach(([name], index) =>
    reportRatio(
      `First frame: ${name}`,
      getMedian(times[index]),
      getMedian(floors),
      'ms',
      'node -e 0',
    ),
  );

  const home = createTempDirectory();
  execSync(`npm pack --pack-destination ${home}`, { cwd: ROOT, stdio: 'ignore' });
  const install = `echo {} > package.json && npm install --no-audit --cache ${join(home, 'cache')} ./*.tgz`;
  const time = await measureDuration(() => execSync(install, { cwd: home, stdio: 'ignore' }));
  reportFigure('Install from the tarball, with an empty cache', `${formatNumber(time)} ms`);
}
