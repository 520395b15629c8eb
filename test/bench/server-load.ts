import { once } from 'node:events';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { buildSync } from 'esbuild';
import { createTempDirectory } from '../support/directories';
import { startServer } from '../support/program';
import { connectPlayer, runConcurrently, startTurning } from './load-clients';
import {
  BASELINE,
  createProbe,
  formatNumber,
  getPercentile,
  measureCpu,
  reportFigure,
} from './measure';

const WARM_UP_MS = 6000;
const MEASURE_SECONDS = 12;
const SOLO_COMMAND = '--mode apples --wrap';

/** Bundles the floor as the server is bundled, so that neither has ssh2's native binding. */
function buildFloor() {
  const outfile = join(createTempDirectory(), 'floor.cjs');
  const entryPoints = [join(__dirname, 'ssh2-floor.cjs')];
  buildSync({
    entryPoints,
    outfile,
    bundle: true,
    platform: 'node',
    keepNames: true,
    external: ['*.node', 'cpu-features'],
  });
  return outfile;
}

async function startProbedServer(bin) {
  const { options, read } = createProbe();
  const server = await startServer('--max-players 2000 --max-per-address 2000', {
    ...options,
    bin,
  });
  return Object.assign(server, { read: () => read(server) });
}

/** Players are 100 ms away, and turn once a second. */
async function measureLoad(playerCount, bin) {
  const server = await startProbedServer(bin);
  const players = [];
  await runConcurrently(playerCount, async (index) =>
    players.push(await connectPlayer(server, SOLO_COMMAND, `player${index}`, 100)),
  );
  const stopTurning = await startTurning(players, 'sd');
  await setTimeout(WARM_UP_MS);
  await server.read();
  await setTimeout(1000);
  const countSteps = () => players.reduce((sum, { queryCount }) => sum + queryCount, 0);
  const stepsBefore = countSteps();
  const { cpu: cpuMsPerSecond } = await measureCpu(server.child.pid, MEASURE_SECONDS);
  const stepRate = (countSteps() - stepsBefore) / MEASURE_SECONDS / playerCount;
  const { lateness, rss: rssMib } = await server.read();
  stopTurning();
  server.child.kill('SIGKILL');
  for (const { client } of players) client.destroy();
  return { cpuMsPerSecond, rssMib, lateMs: getPercentile(lateness, 0.99), stepRate };
}

export async function benchmarkServerLoad() {
  const servers = [
    ['ssh2 alone', buildFloor()],
    ['snake-tui'],
    ...(BASELINE ? [['baseline', BASELINE]] : []),
  ];
  for (const playerCount of (process.env.PLAYERS ?? '300 1000').split(' ').map(Number)) {
    let floor;
    for (const [name, bin] of servers) {
      const load = await measureLoad(playerCount, bin);
      floor ??= load;
      const formatRatio = (field) =>
        `${formatNumber(load[field])} (${formatNumber(load[field] / floor[field])}x)`;
      reportFigure(
        `${playerCount} players: ${name}`,
        `CPU ${formatRatio('cpuMsPerSecond')} ms/s; ${formatRatio('rssMib')} MiB; ${formatNumber(load.stepRate)} steps/s; p99 ${formatNumber(load.lateMs)} ms late`,
      );
    }
  }
}

/** Checks for a leak. */
export async function benchmarkChurn() {
  const server = await startProbedServer();
  const joinAndLeave = async (index) => {
    const { client, channel } = await connectPlayer(
      server,
      index % 2 ? 'arena' : '',
      `player${index}`,
    );
    if (index % 3) await once(channel.end('\x03'), 'close');
    client.destroy();
  };
  const readLiveMemory = async () => (
    await setTimeout(3000),
    formatNumber((await server.read()).live)
  );
  await runConcurrently(500, joinAndLeave);
  const before = await readLiveMemory();
  await runConcurrently(3000, joinAndLeave);
  reportFigure(
    'Live memory around 3,000 joins and leaves',
    `${before} MiB before, ${await readLiveMemory()} after`,
  );
}
