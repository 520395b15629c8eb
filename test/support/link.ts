import { Writable } from 'node:stream';
import { EventEmitter } from 'node:events';
import { Color, getForeground } from '../../src/screen/attribute';
import { Terminal } from '../../src/terminal/terminal';
import { KEYS } from './emulator';
import { FakeClock, startScene, getScreenRows } from './scene';

/**
 * Runs `scene` on a real `Terminal`, over a simulated link whose one-way latency is `delay()`.
 * `onFrame` is called as each frame arrives, and the keys that it returns are typed immediately.
 * With `splitDelayMs`, the rest of an arrow key's sequence arrives that long after its Esc byte.
 */
export function startSceneOverLink(
  scene,
  { delay, onFrame, transformResponse, splitDelayMs, clock = new FakeClock(), ...overrides },
) {
  const input = Object.assign(new EventEmitter(), { readable: true });
  const client = { rows: [], text: '', frames: [], bytes: '', stalledUntilMs: 0 };
  const createChannel = () => {
    let lastDeliveryTimeMs = 0;
    return (deliver, gapMs = 0) => {
      lastDeliveryTimeMs =
        Math.max(lastDeliveryTimeMs, clock.now() + delay(), client.stalledUntilMs) + gapMs;
      clock.scheduleAt(lastDeliveryTimeMs, deliver);
    };
  };
  const [sendDownstream, sendUpstream] = [createChannel(), createChannel()];
  const send = (bytes, gapMs) => sendUpstream(() => input.emit('data', Buffer.from(bytes)), gapMs);
  const type = (text) => {
    if (!splitDelayMs || !KEYS[text]) return send(KEYS[text] ?? text);
    send(KEYS.esc);
    send(KEYS[text].slice(1), splitDelayMs);
  };
  const responses = { '\x1b[5n': '\x1b[0n', '\x1b[6n': '\x1b[1;2R' };
  const output = new Writable({
    write(chunk, _, done) {
      const [rows, sentAt] = [getScreenRows(terminal.screen), clock.now()];
      const memory = terminal.screen.memory.slice();
      sendDownstream(() => {
        Object.assign(client, {
          rows,
          memory,
          sentAt,
          text: rows.join('\n'),
          bytes: client.bytes + chunk,
        });
        client.frames.push(client.text);
        for (const [query] of String(chunk).matchAll(/\x1b\[[56]n/g)) {
          type(transformResponse ? transformResponse(responses[query]) : responses[query]);
        }
        for (const key of onFrame?.(client) ?? []) type(key);
      });
      done();
    },
  });
  const link = { input, output, clock, isNetworked: overrides.isNetworked ?? true };
  const terminal = new Terminal(
    link,
    { colorCount: 256, unicode: true },
    { columns: 80, rows: 25 },
  );
  terminal.enterGameMode();
  const runningScene = startScene(scene, {
    terminal,
    clock,
    ...overrides,
  });
  return Object.assign(client, { scene: runningScene, clock, type, terminal });
}

/** On a default board, returns the white head, or the only head in a gem game. */
export function findOwnHead({ rows, memory, terminal }) {
  const isWhiteCell = ({ x, y }) =>
    memory
      ? getForeground(memory[80 * (1 + y) + 2 + 2 * x] >> 8) === Color.White
      : terminal.buffer.active
          .getLine(1 + y)
          .getCell(2 + 2 * x)
          .getFgColor() === 231;
  return rows
    .slice(1, 23)
    .flatMap((row, y) =>
      [...row.matchAll(/[►◄▲▼]/g)].map(({ 0: arrow, index }) => ({ arrow, x: index / 2 - 1, y })),
    )
    .find((head) => rows[0].includes('Gems') || isWhiteCell(head));
}
