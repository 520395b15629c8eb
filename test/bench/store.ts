import { spawnSync } from 'node:child_process';
import { appendFileSync, cpSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createRandomState, nextRandomInt } from '../../src/game/random';
import { createGameId } from '../../src/store/score';
import { openStore } from '../../src/store/store';
import { createTempDirectory } from '../support/directories';
import { BIN, createTempFile, launchGame, startServer } from '../support/program';
import { createReplay, createScore, formatJsonLines } from '../support/scores';
import { startScoredGame } from '../support/ssh';
import { holdWriteLock } from '../support/store';
import {
  BASELINE,
  reportRatio,
  getMedian,
  reportFigure,
  formatNumber,
  measureDuration,
} from './measure';
import { measureTimeToText } from './start-up';

const SMALL_GAME_COUNT = 100;
const LARGE_GAME_COUNT = Number(process.env.GAME_COUNT ?? 1_000_000);
const LEADERBOARD_COUNT = 10;
const PLAYER_COUNT = 2000;
const RUN_COUNT = 31;
const LOCK_DURATION_MS = 5000;

/** Half of the games are on the default leaderboard, and every leaderboard has some. */
function createLegacyDirectory(gameCount) {
  const directory = createTempDirectory();
  const random = createRandomState(1);
  const createLine = (_, index) =>
    createScore({
      id: createGameId(),
      name: `player${index === 0 ? 0 : nextRandomInt(random, PLAYER_COUNT)}`,
      outcome: ['won', 'lost', 'quit'][nextRandomInt(random, 3)],
      score: 10 + 10 * nextRandomInt(random, 10),
      steps: 50 + nextRandomInt(random, 5000),
      par: 80 + nextRandomInt(random, 40),
      speed: index % 2 ? 10 : 1 + ((index / 2) % LEADERBOARD_COUNT),
    });
  for (let count = 0; count < gameCount; count += SMALL_GAME_COUNT) {
    const lines = Array.from({ length: SMALL_GAME_COUNT }, createLine);
    appendFileSync(join(directory, 'scores.jsonl'), formatJsonLines(lines));
  }
  return directory;
}

/** Returns the duration and the peak resident memory of one command. */
function measureCommand(directory, ...args) {
  const script = `process.on('exit', () => console.error(
    /VmHWM:\\s*(\\d+)/.exec(require('fs').readFileSync('/proc/self/status', 'utf8'))[1]));`;
  const nodeArgs = ['--require', createTempFile(script, 'peak-memory.js'), BIN];
  const startMs = performance.now();
  const { status, stderr } = spawnSync(
    process.execPath,
    [...nodeArgs, '--data-dir', directory, ...args],
    { stdio: ['ignore', 'ignore', 'pipe'], encoding: 'utf8', env: {} },
  );
  const durationMs = performance.now() - startMs;
  if (status !== 0) throw new Error(stderr);
  return { durationMs, peakMiB: Number(stderr.trim().split('\n').at(-1)) / 1024 };
}

function reportCommand(label, directory, ...args) {
  const { durationMs, peakMiB } = measureCommand(directory, ...args);
  reportFigure(label, `${formatNumber(durationMs)} ms; peak ${formatNumber(peakMiB)} MiB`);
}

/** Alternates between the two subjects, so that other load on the machine affects both alike. */
async function compareMedians(label, [subject, reference], referenceLabel, measure, unit = 'ms') {
  const [values, referenceValues] = [[], []];
  for (let run = 0; run < RUN_COUNT; run++) {
    values.push(await measure(subject, run));
    referenceValues.push(await measure(reference, run));
  }
  reportRatio(label, getMedian(values), getMedian(referenceValues), unit, referenceLabel);
}

/** The store's work between a game's last step and its result dialog, for a new personal best. */
function measureGameEnd({ games, leaderboards }, score) {
  const game = { id: createGameId(), generation: 0, score, replay: createReplay(score) };
  return measureDuration(async () => {
    leaderboards.findBest(score, score, game.id);
    await games.saveGame(game);
    leaderboards.getRanking(game.id);
  });
}

async function measureLargestFrameGap(player, durationMs) {
  const frameTimes = [performance.now()];
  const recordFrame = () => frameTimes.push(performance.now());
  player.channel.on('data', recordFrame);
  await setTimeout(durationMs);
  player.channel.off('data', recordFrame);
  recordFrame();
  return Math.max(...frameTimes.slice(1).map((timeMs, index) => timeMs - frameTimes[index]));
}

async function benchmarkWriteLock(directory) {
  const { port } = await startServer('', { directory });
  const bystander = await startScoredGame(port, { username: 'bystander' });
  const writer = await startScoredGame(port, { username: 'writer' });
  const unlockedGapMs = await measureLargestFrameGap(bystander, LOCK_DURATION_MS);
  const releaseLock = holdWriteLock(directory);
  writer.type('\x03');
  const lockedGapMs = await measureLargestFrameGap(bystander, LOCK_DURATION_MS);
  releaseLock();
  await writer.exited;
  reportRatio(
    'Largest frame gap, write lock held for 5 s',
    lockedGapMs,
    unlockedGapMs,
    'ms',
    'no lock',
  );
}

export async function benchmarkStore() {
  const gameCounts = [LARGE_GAME_COUNT, SMALL_GAME_COUNT];
  const directories = gameCounts.map(createLegacyDirectory);
  const [large, small] = directories;
  const [largeLabel, smallLabel] = gameCounts.map((count) => `${formatNumber(count)} games`);
  const smallCopy = createTempDirectory();
  cpSync(small, smallCopy, { recursive: true });
  reportCommand(`${smallLabel}: import`, small, 'scores');
  reportCommand(`${largeLabel}: import`, large, 'scores');
  reportFigure(
    `${largeLabel}: database`,
    `${formatNumber(statSync(join(large, 'snake-tui.db')).size / 1e6)} MB`,
  );

  const measureTitle = (options) => measureTimeToText(/quit/, () => launchGame('', options));
  // The first start of each build writes its code cache.
  for (const bin of [BIN, BASELINE ?? BIN]) {
    const title = launchGame('', { bin });
    await setTimeout(1000);
    title.type('\x03');
    await title.exited;
  }
  const compareSizes = (label, measure, unit = 'ms', subjects = directories) =>
    compareMedians(`${largeLabel}: ${label}`, subjects, smallLabel, measure, unit);
  await compareSizes('scores', (path) => measureCommand(path, 'scores').durationMs);
  await compareSizes(
    'scores, peak memory',
    (path) => measureCommand(path, 'scores').peakMiB,
    'MiB',
  );
  await compareSizes('first frame of the title', (directory) => measureTitle({ directory }));
  if (BASELINE) {
    for (const [label, directory, baselineDirectory] of [
      [smallLabel, small, smallCopy],
      ['No data', createTempDirectory(), createTempDirectory()],
    ]) {
      const builds = [{ directory }, { directory: baselineDirectory, bin: BASELINE }];
      await compareMedians(`${label}: first frame of the title`, builds, 'baseline', measureTitle);
    }
  }

  const stores = directories.map((directory) => openStore(directory));
  for (const [label, createGameScore] of [
    ['end of a game, ranked first', (run) => createScore({ score: 1000 + run })],
    ['end of a game, ranked last', (run) => createScore({ name: `new${run}`, score: 1 })],
  ])
    await compareSizes(
      label,
      (store, run) => measureGameEnd(store, createGameScore(run)),
      'ms',
      stores,
    );
  for (const store of stores) await store.close();

  for (const [label, directory] of [
    [smallLabel, small],
    [largeLabel, large],
  ]) {
    reportCommand(`${label}: scores --json`, directory, 'scores', '--json');
    reportCommand(`${label}: backup`, directory, 'backup', createTempDirectory());
    reportCommand(`${label}: forget`, directory, 'forget', 'player0');
  }
  await benchmarkWriteLock(large);
}
