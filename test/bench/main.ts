import { cpus } from 'node:os';
import { removeTempDirectories } from '../support/directories';
import { stopPrograms } from '../support/program';
import { benchmarkArena } from './arena';
import { benchmarkAutopilot } from './autopilot';
import { benchmarkBots } from './bots';
import { benchmarkDecisions, benchmarkDuels } from './duels';
import { benchmarkEndurance } from './endurance';
import { benchmarkFairness } from './fairness';
import { benchmarkLatency } from './latency';
import { benchmarkPages } from './pages';
import { benchmarkPeers } from './peers';
import { benchmarkChurn, benchmarkServerLoad } from './server-load';
import { benchmarkSizes } from './sizes';
import { benchmarkStartUp } from './start-up';
import { benchmarkStore } from './store';

const PARTS = {
  'start-up': benchmarkStartUp,
  peers: benchmarkPeers,
  latency: benchmarkLatency,
  server: benchmarkServerLoad,
  churn: benchmarkChurn,
  fairness: benchmarkFairness,
  arena: benchmarkArena,
  store: benchmarkStore,
  pages: benchmarkPages,
  sizes: benchmarkSizes,
  endurance: benchmarkEndurance,
  bots: benchmarkBots,
  autopilot: benchmarkAutopilot,
  duels: benchmarkDuels,
  decisions: benchmarkDecisions,
};

async function main(names) {
  if (!names.every((name) => name in PARTS)) {
    throw new Error(`The parts are ${Object.keys(PARTS).join(', ')}.`);
  }
  console.log(`Node ${process.version}, ${cpus().length} cores of ${cpus()[0].model}`);
  for (const name of names.length > 0 ? names : Object.keys(PARTS)) {
    console.log(`\n${name}`);
    await PARTS[name]();
    stopPrograms();
  }
}

main(process.argv.slice(2))
  .catch((error) => {
    console.error(error);
    process.exitCode = 1;
  })
  .finally(() => {
    stopPrograms();
    removeTempDirectories();
    process.exit();
  });
