import { setTimeout } from 'node:timers/promises';
import { KEYS } from '../support/emulator';
import { findOwnHead } from '../support/link';
import { spawnInTerminal, startServer } from '../support/program';
import { startDelayProxy } from '../support/proxy';
import { createSshTargetArgs } from '../support/ssh';
import { reportFigure, formatNumber } from './measure';

const DURATION_SECONDS = 150;
const PLAYER_COUNT = 4;
const LEGS = [
  { direction: 'right', axis: 'x', sign: 1, wall: 37 },
  { direction: 'down', axis: 'y', sign: 1, wall: 21 },
  { direction: 'left', axis: 'x', sign: -1, wall: 0 },
  { direction: 'up', axis: 'y', sign: -1, wall: 0 },
];
const ARROWS = '►▼◄▲';

/** After a turn at 300 ms, the head is next displayed up to this many cells further. */
const SHORTEST_LEG = 8;

/**
 * Steers clockwise, and turns when the head is displayed on a target cell. Every third target is the
 * last cell before the wresults. A turn is accurate if the head next moves along that cell's row or column.
 */
function driveLaps(player, speed, samples) {
  let [leg, target, isMeasurable, turn, turnCount] = [undefined, undefined, false, undefined, 0];
  const getDistanceToWall = (side, head) =>
    Math.abs(LEGS[side % 4].wall - head[LEGS[side % 4].axis]);
  const chooseTarget = (head) => {
    const { sign, wall } = LEGS[leg];
    // A snake can respawn next to a corner, where no valid target exists.
    isMeasurable =
      getDistanceToWall(leg, head) >= SHORTEST_LEG &&
      getDistanceToWall(leg + 1, head) >= SHORTEST_LEG;
    target =
      wall -
      sign * (turnCount++ % 3 === 0 || !isMeasurable ? 0 : 1 + Math.floor(Math.random() * 3));
  };
  const recordTurn = (line) => {
    if (isMeasurable) {
      samples[turn.atWall ? 'wall' : 'open'].push(line === target);
      samples.displayed.push(line === turn.displayed);
    }
    turn = undefined;
  };
  const pressTurnKey = () => {
    if (!turn) return;
    turn.displayed = (findOwnHead(player) ?? turn.head)[LEGS[leg].axis];
    player.type(KEYS[LEGS[(leg + 1) % 4].direction]);
  };
  player.terminal.onWriteParsed(() => {
    const { text } = player;
    const head = findOwnHead(player);
    if (/GAME OVER|OUCH|PAUSED/.test(text)) {
      // A collision with a rival is not caused by latency, so only a wall collision counts.
      const hitRival = player.findGlyphs('X').some(({ column }) => column >= 2 && column < 78);
      if (turn && (text.includes('hit the wall') || (text.includes('OUCH') && !hitRival)))
        recordTurn(NaN);
      if (leg !== undefined && !text.includes('OUCH'))
        player.type(text.includes('PAUSED') ? 'p' : '\r');
      [leg, turn] = [undefined, undefined];
    } else if (head && leg === undefined) {
      leg = ARROWS.indexOf(head.arrow);
      chooseTarget(head);
      if (text.includes('Press an arrow')) player.type(KEYS.right);
    } else if (head && turn) {
      const next = LEGS[(leg + 1) % 4];
      if (head[next.axis] === turn.head[next.axis]) return;
      recordTurn(head[LEGS[leg].axis]);
      leg = (leg + 1) % 4;
      chooseTarget(head);
    } else if (head && (head[LEGS[leg].axis] - target) * LEGS[leg].sign >= 0) {
      target = head[LEGS[leg].axis];
      turn = { head, atWall: target === LEGS[leg].wall };
      // 10 to 70 ms at speed 10.
      void setTimeout((100 + 600 * Math.random()) / speed).then(pressTurnKey);
    }
  });
}

/** Starts one server per player, so that the only rival in an arena is the autopilot. */
async function runPlayer(command, speed, roundTrip, samples) {
  const server = await startServer();
  const proxy = await startDelayProxy(server.port, roundTrip);
  const player = spawnInTerminal('ssh', [
    '-t',
    ...createSshTargetArgs(proxy),
    '--',
    ...command.split(' '),
  ]);
  driveLaps(player, speed, samples);
  await setTimeout(DURATION_SECONDS * 1000);
  for (const { child } of [player, server]) child.kill('SIGKILL');
  proxy.close();
}

async function measureTurnAccuracy(command, speed, roundTrip) {
  const samples = { open: [], wall: [], displayed: [] };
  await Promise.all(
    Array.from({ length: PLAYER_COUNT }, () => runPlayer(command, speed, roundTrip, samples)),
  );
  const formatShare = (results) =>
    `${formatNumber((100 * results.filter(Boolean).length) / results.length)}% of ${results.length}`;
  return `${formatShare(samples.open)} in the open, ${formatShare(samples.wall)} at a wall; ${formatShare(samples.displayed)} on the displayed cell`;
}

export async function benchmarkLatency() {
  for (const [name, command, speed] of [
    ['solo', '--mode apples', 10],
    ['arena', '--mode arena', 10],
    ['solo, speed 20', '--mode apples --speed 20', 20],
  ]) {
    const roundTrips = [50, 150, 300];
    const figures = await Promise.all(
      roundTrips.map((roundTripMs) => measureTurnAccuracy(command, speed, roundTripMs)),
    );
    figures.forEach((figure, index) =>
      reportFigure(`${name}, ${roundTrips[index]} ms: turns on their cell`, figure),
    );
  }
}
