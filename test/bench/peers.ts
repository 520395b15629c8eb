import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { createTempDirectory } from '../support/directories';
import { createTempFile, spawnInTerminal, launchGame } from '../support/program';
import { BASELINE, reportRatio, getMedian, reportFigure, measureCpu } from './measure';

/** Clockwise: the key, the head's glyph, and the direction of movement. */
const SIDES = [
  { key: '\x1bOC', arrow: '►', dx: 1, dy: 0, steps: 26 },
  { key: '\x1bOB', arrow: '▼', dx: 0, dy: 1, steps: 14 },
  { key: '\x1bOD', arrow: '◄', dx: -1, dy: 0, steps: 26 },
  { key: '\x1bOA', arrow: '▲', dx: 0, dy: -1, steps: 14 },
];

async function startNsnake() {
  const HOME = createTempDirectory();
  const directory = join(HOME, '.local/share/nsnake');
  mkdirSync(directory, { recursive: true });
  writeFileSync(join(directory, 'settings.ini'), '[game]\nstarting_speed = 8\n');
  const game = spawnInTerminal('/usr/games/nsnake', [], { env: { HOME } });
  await game.waitForText('Arcade');
  game.type('\r');
  await game.waitForText('Score');
  return game;
}

/** The default board, with one food item off the lap and `growth` items on it. */
async function startSnakeTui(growth, mode, bin) {
  const grid = Array.from({ length: 22 }, () => Array(38).fill('.'));
  let [x, y] = [5, 5];
  for (const { dx, dy, steps } of SIDES) {
    for (let step = 0; step < steps && growth-- > 0; step++) grid[(y += dy)][(x += dx)] = '*';
  }
  [grid[5][5], grid[0][0]] = ['@', '*'];
  const game = launchGame(
    ['--mode', mode, '--level', createTempFile(grid.map((row) => row.join('')).join('\n'))],
    { bin },
  );
  await game.waitForText('Press an arrow key');
  return game;
}

/** Steers laps from the displayed head, and turns at varied offsets within a step. */
function driveLaps(game) {
  const counters = { steps: 0, turns: 0, bytes: 0, reads: 0, delays: [] };
  const findHead = () => game.findGlyphs('@►▼◄▲')[0];
  let [side, sideSteps, head, pressTimeMs] = [0, 0, findHead(), undefined];
  const handleFrame = (arrival) => {
    const [last, now] = [head, findHead() ?? head];
    head = now;
    const { arrow, dx, dy, steps } = SIDES[side % 4];
    const advanced = (now.column - last.column) * dx + (now.row - last.row) * dy > 0;
    if (now.row !== last.row || now.column !== last.column) counters.steps++;
    if (pressTimeMs && (advanced || now.glyph === arrow)) {
      counters.delays.push(arrival - pressTimeMs);
      pressTimeMs = undefined;
    }
    if (!advanced || ++sideSteps < steps) return;
    [side, sideSteps] = [side + 1, 0];
    void setTimeout((counters.turns++ * 37) % 85).then(() => {
      if (counters.isOver) return;
      pressTimeMs = performance.now();
      game.type(SIDES[side % 4].key);
    });
  };
  game.child.onData((text) => {
    const arrival = performance.now();
    counters.bytes += Buffer.byteLength(text);
    counters.reads++;
    void game.flush().then(() => handleFrame(arrival));
  });
  game.type(SIDES[0].key);
  return counters;
}

async function measureLaps(game) {
  const counters = driveLaps(game);
  await setTimeout(20_000);
  const before = { ...counters };
  const { cpu } = await measureCpu(game.child.pid, 60);
  const [steps, turns, bytes, reads] = ['steps', 'turns', 'bytes', 'reads'].map(
    (name) => counters[name] - before[name],
  );
  if (steps < 500) throw new Error(`The game ended before step 500:\n${game.text}`);

  // A turn would end the pause.
  counters.isOver = true;
  game.type('p');
  await setTimeout(15_000);
  const bytesBeforePause = counters.bytes;
  const paused = {
    ...(await measureCpu(game.child.pid, 10)),
    bytes: counters.bytes - bytesBeforePause,
  };
  const writes = `${reads} for ${steps} steps and ${turns} turns`;
  return { bytes: bytes / steps, delay: getMedian(counters.delays), cpu, writes, paused };
}

export async function benchmarkPeers() {
  const [peer, short, long, gems, baseline] = await Promise.all(
    [
      startNsnake(),
      startSnakeTui(0, 'apples'),
      startSnakeTui(72, 'apples'),
      startSnakeTui(0, 'gems'),
      ...(BASELINE ? [startSnakeTui(0, 'apples', BASELINE)] : []),
    ].map(async (game) => measureLaps(await game)),
  );
  reportRatio('Bytes a step, 3 long', short.bytes, peer.bytes, 'B', 'nSnake');
  reportRatio('Bytes a step, 75 long', long.bytes, peer.bytes, 'B', 'nSnake');
  reportRatio('Bytes a step, gems, with Steps counting', gems.bytes, peer.bytes, 'B', 'nSnake');
  reportFigure('Writes', long.writes);
  reportRatio('Turn key to screen, median', short.delay, peer.delay, 'ms', 'nSnake');
  reportRatio('CPU while playing, 3 long', short.cpu, peer.cpu, 'ms/s', 'nSnake');
  reportRatio('CPU while playing, 75 long', long.cpu, peer.cpu, 'ms/s', 'nSnake');
  if (baseline) {
    reportRatio('Bytes a step, baseline', baseline.bytes, peer.bytes, 'B', 'nSnake');
    reportRatio('CPU while playing, baseline', baseline.cpu, peer.cpu, 'ms/s', 'nSnake');
  }
  const formatIdle = ({ paused }) => `${paused.bytes} B, ${paused.wakeUpCount} wake-ups`;
  reportFigure('Paused for 10 s', `${formatIdle(short)}; nSnake ${formatIdle(peer)}`);
}
