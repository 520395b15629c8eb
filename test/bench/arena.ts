import { readdirSync, readFileSync } from 'node:fs';
import { setTimeout } from 'node:timers/promises';
import { listStrategyScores, STRATEGIES } from '../multiplayer/strategies';
import { Emulator } from '../support/emulator';
import { startServer } from '../support/program';
import { connectClient, openChannel } from '../support/ssh';
import { reportFigure, formatNumber } from './measure';

const ROUND_COUNT = 200;
const MEASURE_SECONDS = 30;
const ARENA_PLAYER_COUNT = 6;
const SPECTATOR_COUNT = 100;
const XTERM_WHITE = 231;
/** Each as its key, its head glyph, and its row and column offsets. */
const MOVES = [
  ['w', '▲', -1, 0],
  ['s', '▼', 1, 0],
  ['a', '◄', 0, -2],
  ['d', '►', 0, 2],
];
const OPENSSH_OPTIONS = { algorithms: { cipher: ['chacha20-poly1305@openssh.com'] } };

const getMean = (values) => values.reduce((sum, value) => sum + value) / values.length;

function compareStrategies() {
  for (const name of Object.keys(STRATEGIES)) {
    const rounds = listStrategyScores(name, ROUND_COUNT);
    const [subject, friend] = [0, 1].map((id) => getMean(rounds.map((scores) => scores[id])));
    reportFigure(
      `Points a round: ${name}`,
      `${formatNumber(subject)}; the friend ${formatNumber(friend)}; together ${formatNumber(subject + friend)}`,
    );
  }
}

/** Connects a terminal that responds to queries after `roundTripMs`. */
async function connectTerminal({ port }, username, command, roundTripMs) {
  const client = await connectClient(port, { username, ...OPENSSH_OPTIONS });
  client.setNoDelay(true);
  const pty = { term: 'xterm-256color', cols: 80, rows: 25 };
  const channel = await openChannel(client, command, { pty });
  const type = (text) => channel.writable && channel.write(text);
  channel.on('data', (bytes) => {
    if (!bytes.includes('\x1b[5n')) return;
    const response = `${bytes.includes('\x1b[6n') ? '\x1b[2;4R' : ''}\x1b[0n`;
    void setTimeout(roundTripMs, response).then(type);
  });
  return { client, channel, type };
}

/** Reads the screen, and steers to the nearest apple with keys that take `roundTripMs` to arrive. */
function steerToFood({ channel, type }, roundTripMs) {
  const screen = new Emulator();
  channel.on('data', (bytes) => screen.terminal.write(bytes));
  let previousCell = '';
  screen.terminal.onWriteParsed(() => {
    const head = screen
      .findGlyphs('►◄▲▼')
      .find(({ row, column }) => screen.getCell(row, column).getFgColor() === XTERM_WHITE);
    if (!head || previousCell === `${head.row} ${head.column}`) return;
    previousCell = `${head.row} ${head.column}`;
    const [{ rows }, food] = [screen, screen.findGlyphs('♦')];
    const getCost = ({ glyph, row, column }) =>
      Math.min(
        ...food.map((item) => Math.abs(item.row - row) + Math.abs(item.column - column) / 2),
      ) + (glyph === head.glyph ? 0 : 0.5);
    const [move] = MOVES.map(([key, glyph, rowOffset, columnOffset]) => ({
      key,
      glyph,
      row: head.row + rowOffset,
      column: head.column + columnOffset,
    }))
      .filter(({ row, column }) => row >= 1 && row <= 22 && ' ♦'.includes(rows[row][column]))
      .sort((a, b) => getCost(a) - getCost(b));
    if (move && move.glyph !== head.glyph) void setTimeout(roundTripMs, move.key).then(type);
  });
}

/** Returns the CPU time of all threads of `pid`, as Linux counts it. */
function readCpuMs(pid) {
  return readdirSync(`/proc/${pid}/task`)
    .map((thread) => parseInt(readFileSync(`/proc/${pid}/task/${thread}/schedstat`, 'utf8')) / 1e6)
    .reduce((sum, value) => sum + value);
}

async function measureFullArena(
  label,
  { roundTripMs = 0, spectatorCount = 0, seeksFood = false, turnIntervalMs = 1000 },
) {
  const server = await startServer('--max-per-address 200');
  const terminals = [];
  for (let index = 0; index < ARENA_PLAYER_COUNT + spectatorCount; index++) {
    const isPlayer = index < ARENA_PLAYER_COUNT;
    const command = isPlayer ? 'arena' : 'watch --auto';
    terminals.push(await connectTerminal(server, `player${index}`, command, roundTripMs));
    if (isPlayer && seeksFood) steerToFood(terminals[index], roundTripMs);
  }
  const players = terminals.slice(0, ARENA_PLAYER_COUNT);
  // Without `seeksFood`, each player turns at a fixed interval.
  const timers = (seeksFood ? [] : players).map(({ type }, index) => {
    let turnCount = 0;
    return setInterval(() => type('sdwa'[turnCount++ % 4]), turnIntervalMs + 30 * index);
  });
  await setTimeout(3000);

  const listByteCounts = () => players.map(({ client }) => client._sock.bytesRead);
  const [startByteCounts, startCpuMs] = [listByteCounts(), readCpuMs(server.child.pid)];
  await setTimeout(1000 * MEASURE_SECONDS);
  const byteCount = Math.max(...listByteCounts().map((end, index) => end - startByteCounts[index]));
  const cpuMs = readCpuMs(server.child.pid) - startCpuMs;
  timers.forEach(clearInterval);
  for (const { client } of terminals) client.destroy();
  server.child.kill('SIGKILL');
  reportFigure(
    label,
    `at most ${formatNumber(byteCount / MEASURE_SECONDS)} B/s a player; CPU ${formatNumber(cpuMs / MEASURE_SECONDS)} ms/s`,
  );
}

export async function benchmarkArena() {
  compareStrategies();
  await measureFullArena('A full arena', {});
  await measureFullArena('A full arena at 300 ms', { roundTripMs: 300 });
  await measureFullArena('A full arena that seeks food', { seeksFood: true });
  await measureFullArena('A full arena, three turns a second', { turnIntervalMs: 333 });
  await measureFullArena(`A full arena with ${SPECTATOR_COUNT} spectators`, {
    spectatorCount: SPECTATOR_COUNT,
  });
}
