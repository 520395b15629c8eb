import { setTimeout } from 'node:timers/promises';
import { createTempFile, launchGame } from '../support/program';
import { getMedian, createProbe, reportFigure, formatNumber } from './measure';

const WIDTH = 38;

/** The snake moves along one wrapping row, which holds no food. */
async function startEndlessGame(speed, options) {
  const level = createTempFile(`..@\n${'*'.padEnd(WIDTH, '.')}`);
  const game = launchGame(['--wrap', '--level', level, '--speed', String(speed)], options);
  await game.waitForText('Press an arrow key');
  game.type('d');
  return game;
}

/** Returns the drift of the step times over a minute, as a fraction of that minute. */
async function measureDrift(speed) {
  const game = await startEndlessGame(speed);
  await setTimeout(1500);
  const offsetsMs = [];
  let [steps, column] = [0, game.findGlyphs('►')[0].column];
  game.child.onData(() => {
    const arrival = performance.now();
    void game.flush().then(() => {
      const newColumn = game.findGlyphs('►')[0]?.column ?? column;
      steps += ((newColumn - column) / 2 + WIDTH) % WIDTH;
      column = newColumn;
      offsetsMs.push(arrival - (steps * 1000) / speed);
    });
  });
  await setTimeout(60_000);
  game.child.kill('SIGKILL');
  return (getMedian(offsetsMs.slice(-5)) - getMedian(offsetsMs.slice(0, 5))) / 60_000;
}

export async function benchmarkEndurance() {
  const speeds = [1, 10, 60];
  const drifts = await Promise.all(speeds.map(measureDrift));
  speeds.forEach((speed, index) =>
    reportFigure(`Drift over a minute at speed ${speed}`, `${(drifts[index] * 100).toFixed(4)}%`),
  );

  const { options, waitForReadings } = createProbe({ PROBE_STEPS: '1000 100000' });
  const game = await startEndlessGame(60, options);
  game.write = () => {};
  const [early, late] = await waitForReadings();
  reportFigure(
    'Live memory after 1,000 and 100,000 steps',
    `${formatNumber(early.live)}, ${formatNumber(late.live)} MiB`,
  );
  reportFigure(
    'Resident memory at the same steps',
    `${formatNumber(early.rss)}, ${formatNumber(late.rss)} MiB`,
  );
}
