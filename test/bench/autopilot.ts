import { readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { findBuiltInLevel, getCampaignLevels } from '../../src/game/campaign';
import { startGame, stepGame } from '../support/boards';
import { countFloorCells, computeShortestTour, removeGems } from '../support/autopilot';
import { createTempDirectory } from '../support/directories';
import { NSNAKE_LEVELS } from '../support/prerequisites';
import { runCommand } from '../support/program';
import { importBundled, reportFigure, formatNumber } from './measure';

/** Far from the seeds that the pilot was tuned on. */
const FIRST_SEED = 2_000_001;
const FIRST_DAY_OF_2027 = 20_819;

const getMean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const formatPercent = (share) => `${(100 * share).toFixed(1)}%`;
const formatOutcomeCount = (games, outcome) =>
  `${games.filter((game) => game.outcome === outcome).length} of ${games.length} ${outcome}`;

function simulateGames(args, gameCount, seed = FIRST_SEED) {
  const { stdout } = runCommand(`simulate --seed ${seed} --games ${gameCount} ${args}`.trim());
  return stdout.trim().split('\n').map(JSON.parse);
}

function formatWins(games) {
  return `${formatOutcomeCount(games, 'won')}; mean ${getMean(games.map(({ steps }) => steps)).toFixed(1)} steps`;
}

function formatTours(games, options) {
  const shortest = getMean(games.map(({ seed }) => computeShortestTour(startGame(options, seed))));
  const excess = getMean(games.map(({ steps }) => steps)) / shortest - 1;
  return `${formatWins(games)}; shortest ${shortest.toFixed(1)}; ${formatPercent(excess)} over`;
}

function formatCoverage(games, options) {
  const shares = games.map(({ length }) => length / countFloorCells(startGame(options)));
  const filled = `mean ${formatPercent(getMean(shares))}, least ${formatPercent(Math.min(...shares))}`;
  return `${formatOutcomeCount(games, 'lost')}; fills ${filled}`;
}

function benchmarkLevel(level) {
  const { name } = level;
  const file = join(createTempDirectory(), 'walls.txt');
  writeFileSync(file, removeGems(level).rows.join('\n'));
  reportFigure(name, formatTours(simulateGames(`--level ${name}`, 100), { level }));
  reportFigure(`${name}, 100 gems`, formatWins(simulateGames(`--level ${file} --gems 100`, 100)));
  reportFigure(
    `${name}, apples`,
    formatCoverage(simulateGames(`--level ${name} --mode apples`, 10), { level }),
  );
}

function benchmarkEmptyBoard(mode, width, height, gameCount) {
  const args = `--mode ${mode} --size ${width}x${height}`;
  const results = [args, `${args} --wrap`].flatMap((variantArgs) =>
    simulateGames(variantArgs, gameCount / 2),
  );
  reportFigure(`${width}x${height} ${mode}`, formatCoverage(results, { size: { width, height } }));
}

async function benchmarkSlowestDecision(name, options) {
  const { createPilot } = await importBundled('src/autopilot/pilot.ts');
  const game = startGame(options, FIRST_SEED);
  const pilot = createPilot(game);
  let slowest = 0;
  while (!game.roundOutcome && game.steps - game.lastFoodStep < 20_000) {
    const startMs = performance.now();
    const direction = pilot(game, game.snakes[0]);
    slowest = Math.max(slowest, performance.now() - startMs);
    stepGame(game, direction);
  }
  reportFigure(`Slowest decision: ${name}`, `${formatNumber(slowest)} ms in ${game.steps} steps`);
}

function measureSlices(work) {
  const times = [];
  for (let done = false; !done;) {
    const startMs = performance.now();
    done = work.next().done;
    times.push(performance.now() - startMs);
  }
  return times;
}

/** Takes each slice at its minimum over five runs, which excludes warm-up and other processes. */
async function benchmarkPar(name, options) {
  const { computePar } = await importBundled('src/autopilot/par.ts');
  const boards = Array.from({ length: 20 }, (_, index) => {
    const { setup } = startGame(options, FIRST_SEED + index);
    const runs = Array.from({ length: 5 }, () => measureSlices(computePar(setup)));
    return runs[0].map((_, slice) => Math.min(...runs.map((times) => times[slice])));
  });
  const total = getMean(boards.map((times) => getMean(times) * times.length));
  const slowest = boards.flat().reduce((max, time) => Math.max(max, time));
  reportFigure(
    `Par: ${name}`,
    `${formatNumber(total)} ms; slowest slice ${formatNumber(slowest)} ms`,
  );
}

export async function benchmarkAutopilot() {
  reportFigure('30x30 apples', formatWins(simulateGames('--mode apples --size 30x30', 100)));
  reportFigure('Default arcade', formatWins(simulateGames('--mode arcade', 20)));
  reportFigure('The whole campaign', formatWins(simulateGames('--mode campaign', 100)));
  const files = readdirSync(NSNAKE_LEVELS).filter((file) => file.endsWith('.nsnake'));
  const nsnakeGames = files.flatMap((file) =>
    simulateGames(`--level ${join(NSNAKE_LEVELS, file)}`, 20),
  );
  reportFigure("nSnake's levels", formatWins(nsnakeGames));

  reportFigure('Default gems', formatTours(simulateGames('', 1000), {}));
  const days = simulateGames('--mode daily', 365, FIRST_DAY_OF_2027);
  reportFigure('Daily boards of 2027', formatTours(days, { mode: 'daily' }));
  getCampaignLevels().forEach(benchmarkLevel);

  benchmarkEmptyBoard('apples', 9, 7, 1000);
  benchmarkEmptyBoard('apples', 15, 15, 200);
  benchmarkEmptyBoard('apples', 38, 21, 20);
  benchmarkEmptyBoard('arcade', 15, 15, 200);

  const createOptions = (mode, width, height, gems) => ({ mode, size: { width, height }, gems });
  await benchmarkPar('default', {});
  await benchmarkPar('daily', { mode: 'daily' });
  await benchmarkPar('Labyrinth, 100 gems', { level: findBuiltInLevel('Labyrinth'), gems: 100 });
  await benchmarkPar('78x44, 100 gems', createOptions('gems', 78, 44, 100));

  await benchmarkSlowestDecision('30x30 apples', createOptions('apples', 30, 30));
  await benchmarkSlowestDecision('78x44 apples', createOptions('apples', 78, 44));
  await benchmarkSlowestDecision('78x44, 800 apples', createOptions('apples', 78, 44, 800));
  await benchmarkSlowestDecision('77x43, 800 gems', createOptions('gems', 77, 43, 800));
  await benchmarkSlowestDecision('default gems', {});
  await benchmarkSlowestDecision('78x44, 100 gems', createOptions('gems', 78, 44, 100));
}
