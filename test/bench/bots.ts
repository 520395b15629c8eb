import { spawn } from 'node:child_process';
import { cpSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { createTempDirectory } from '../support/directories';
import { createTempFile, launchGame, ROOT } from '../support/program';
import { BASELINE, reportRatio, getMedian, measureDuration } from './measure';
import { measureTimeToText } from './start-up';

const BATCH_COUNT = 41;
const STEPS_PER_BATCH = 1000;
const START_UP_RUN_COUNT = 41;

const CASES = [
  { label: 'default board', size: { width: 38, height: 22 }, snakeLength: 3 },
  { label: '78x44, 3,000 segments', size: { width: 78, height: 44 }, snakeLength: 3000 },
];

/** The bot does not parse its input. Its helix on a wrapping board never crosses itself. */
function createBotCommand(width) {
  const source = `
    const { readSync, writeSync } = require('fs');
    const buffer = Buffer.alloc(65536);
    for (let lineCount = 0, length; (length = readSync(0, buffer)) > 0; )
      if (buffer[length - 1] === 10) writeSync(1, lineCount++ % ${width} ? 'right\\n' : 'down\\n');`;
  return `"${process.execPath}" ${createTempFile(source, 'bot.cjs')}`;
}

/** Bundled as in the built program, because tsx adds a cost to every closure. */
function loadEngine() {
  const outfile = join(createTempDirectory(), 'engine.cjs');
  const contents =
    'bot/bot bot/state-formatter cli/system-clock game/setup game/start play/headless'
      .split(' ')
      .map((path) => `export * from './src/${path}';`)
      .join('');
  buildSync({ stdin: { contents, resolveDir: ROOT }, bundle: true, platform: 'node', outfile });
  return createRequire(outfile)(outfile);
}

function exchangeLines(child, line, count) {
  const { promise, resolve } = Promise.withResolvers();
  child.stdout.removeAllListeners('data').on('data', () => {
    if (--count > 0) child.stdin.write(line);
    else resolve();
  });
  child.stdin.write(line);
  return promise;
}

async function benchmarkStep(engine, { label, size, snakeLength }) {
  const command = createBotCommand(size.width);
  const game = engine.createGame(engine.createSetup({ mode: 'apples', size, wrap: true }, 1));
  // Cell 0 is on the border, so this apple is never eaten and the length stays constant.
  game.food = new Set([0]);
  game.snakes[0].growth = snakeLength - game.snakes[0].body.length;
  const clock = engine.systemClock;
  const bot = new engine.Bot({ command, label, timeoutMs: 60_000, stderr: 'inherit', clock });
  const controllers = [bot.createController('Bot')];
  const playSteps = async (count) => {
    const endStep = game.steps + count;
    const endCondition = ({ steps }) => (steps === endStep ? 'quit' : undefined);
    const outcome = await engine.runHeadlessAsync(game, controllers, endCondition);
    if (outcome !== 'quit') throw new Error(`the game was ${outcome} at step ${game.steps}`);
  };
  const bareChild = spawn(command, { shell: true, stdio: ['pipe', 'pipe', 'inherit'] });
  try {
    await playSteps(5 * STEPS_PER_BATCH);
    const line = Buffer.from(new engine.StateFormatter(1).formatLine(game, game.snakes[0]));
    await exchangeLines(bareChild, line, 5 * STEPS_PER_BATCH);
    const [stepTimesMs, bareTimesMs] = [[], []];
    for (let batch = 0; batch < BATCH_COUNT; batch++) {
      stepTimesMs.push(await measureDuration(() => playSteps(STEPS_PER_BATCH)));
      bareTimesMs.push(
        await measureDuration(() => exchangeLines(bareChild, line, STEPS_PER_BATCH)),
      );
    }
    const [stepUs, bareUs] = [stepTimesMs, bareTimesMs].map(
      (timesMs) => (1000 * getMedian(timesMs)) / STEPS_PER_BATCH,
    );
    reportRatio(`Step: ${label}, ${line.length} bytes`, stepUs, bareUs, 'µs', 'bare exchange');
  } finally {
    bareChild.stdin.end();
    await bot.stop();
  }
}

/** Compares with `BASELINE`, or else with a copy of this build that has no bot bundle. */
async function benchmarkStartUp() {
  const copyDirectory = createTempDirectory();
  const filter = (path) => !path.endsWith('bot.js');
  for (const path of ['bin', 'dist'])
    cpSync(join(ROOT, path), join(copyDirectory, path), { recursive: true, filter });
  const builds = [undefined, BASELINE ?? join(copyDirectory, 'bin/snake-tui.js')].map((bin) => ({
    launchOptions: { bin, directory: createTempDirectory() },
    timesMs: [],
  }));
  // The first second of a game writes the code cache.
  for (const { launchOptions } of builds) {
    const game = launchGame('--speed 10', launchOptions);
    await setTimeout(1000);
    game.type('\x03');
    await game.exited;
  }
  for (let run = 0; run < START_UP_RUN_COUNT; run++) {
    for (const { launchOptions, timesMs } of builds)
      timesMs.push(await measureTimeToText(/quit/, () => launchGame('--speed 10', launchOptions)));
  }
  const [ownMs, referenceMs] = builds.map(({ timesMs }) => getMedian(timesMs));
  reportRatio(
    'First frame without --bot',
    ownMs,
    referenceMs,
    'ms',
    BASELINE ? 'baseline' : 'no bot bundle',
  );
}

export async function benchmarkBots() {
  const engine = loadEngine();
  for (const benchmarkCase of CASES) await benchmarkStep(engine, benchmarkCase);
  await benchmarkStartUp();
}
