import { SKILLS } from '../../src/game/modes';
import { playDuel } from '../support/autopilot';
import { importBundled, reportFigure, formatNumber } from './measure';

/** Far from the seeds that the opponents were tuned on. */
const FIRST_SEED = 3_000_001;
const MATCH_COUNT = 200;
const PAIRS = [
  ['hard', 'easy'],
  ['hard', 'normal'],
  ['normal', 'easy'],
];
const MAX_SIZE = { width: 78, height: 44 };

export async function benchmarkDuels() {
  const { getOpponentPilot } = await importBundled('src/autopilot/opponent.ts');
  const boards = {
    '38x22': {},
    '16x10': { size: { width: 16, height: 10 } },
    wrap: { wrap: true },
  };
  for (const [board, options] of Object.entries(boards)) {
    for (const [skill, rival] of PAIRS) {
      const counts = { won: 0, lost: 0, drawn: 0 };
      for (let seed = FIRST_SEED; seed < FIRST_SEED + MATCH_COUNT; seed++) {
        counts[playDuel(getOpponentPilot(skill), getOpponentPilot(rival), options, seed)]++;
      }
      const { won, lost, drawn } = counts;
      reportFigure(
        `${skill} against ${rival}, ${board}`,
        `${won} won, ${lost} lost, ${drawn} drawn`,
      );
    }
  }
}

/** Returns CPU microseconds for each decision: the minimum of three runs, to exclude compilation. */
function measureDecisions(pilot, rival, options, seed) {
  const times = [];
  const timedPilot = (state, snake) => {
    const startUsage = process.cpuUsage();
    const direction = pilot(state, snake);
    const { user, system } = process.cpuUsage(startUsage);
    times[state.steps] = Math.min(user + system, times[state.steps] ?? Infinity);
    return direction;
  };
  for (let run = 0; run < 3; run++) playDuel(timedPilot, rival, options, seed);
  return times;
}

export async function benchmarkDecisions() {
  const { getOpponentPilot } = await importBundled('src/autopilot/opponent.ts');
  const boards = {
    '38x22': {},
    '8x6': { size: { width: 8, height: 6 } },
    '78x44': { size: MAX_SIZE },
    '78x44, 60 apples': { size: MAX_SIZE, gems: 60 },
    '78x44, 3,400 apples': { size: MAX_SIZE, gems: 3400 },
  };
  for (const skill of SKILLS) {
    for (const [board, options] of Object.entries(boards)) {
      const times = [];
      for (let seed = FIRST_SEED; times.length < 5000; seed++) {
        times.push(
          ...measureDecisions(getOpponentPilot(skill), getOpponentPilot('normal'), options, seed),
        );
      }
      const mean = times.reduce((sum, time) => sum + time) / times.length;
      reportFigure(
        `${skill}, ${board}`,
        `mean ${formatNumber(mean)} µs, worst ${formatNumber(Math.max(...times))} µs`,
      );
    }
  }
}
