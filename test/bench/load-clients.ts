import { once } from 'node:events';
import { setTimeout } from 'node:timers/promises';
import { connectClient, openChannel } from '../support/ssh';

/** OpenSSH's first choice of cipher. */
const CLIENT_OPTIONS = { algorithms: { cipher: ['chacha20-poly1305@openssh.com'] } };
export const PTY = { pty: { term: 'xterm-256color', cols: 80, rows: 24 } };

/**
 * Connects a lightweight player, who answers status queries after `roundTripMs` and restarts after
 * a game. `frameTimesMs` holds the arrival time of each frame since it was last cleared.
 * At high latency each step sends one query, so `queryCount` counts steps.
 */
export async function connectPlayer({ port }, command, username, roundTripMs = 0) {
  const client = await connectClient(port, { username, ...CLIENT_OPTIONS });
  client.setNoDelay(true);
  const channel = await openChannel(client, command, PTY);
  const player = { client, channel, frameTimesMs: [], queryCount: 0 };
  const send = (text) => channel.writable && channel.write(text);
  channel.on('data', (bytes) => {
    player.frameTimesMs.push(performance.now());
    if (bytes.includes('again')) send('\r');
    if (!bytes.includes('\x1b[5n')) return;
    player.queryCount++;
    const response = `${bytes.includes('\x1b[6n') ? '\x1b[2;4R' : ''}\x1b[0n`;
    if (roundTripMs) globalThis.setTimeout(send, roundTripMs, response);
    else send(response);
  });
  await Promise.race([once(channel, 'data'), once(channel, 'close')]);
  return player;
}

/** Calls `task` for each index below `count`, `concurrency` at a time. */
export async function runConcurrently(count, task, concurrency = 4) {
  let nextIndex = 0;
  const runWorker = async () => {
    while (nextIndex < count) await task(nextIndex++);
  };
  await Promise.all(Array.from({ length: concurrency }, runWorker));
}

/** Makes each player press the next of `keys` once a second. Resolves to a function that stops them. */
export async function startTurning(players, keys) {
  const timers = await Promise.all(
    players.map(async ({ channel }, index) => {
      await setTimeout((index * 1000) / players.length);
      let turnCount = 0;
      return setInterval(() => channel.write(keys[turnCount++ % keys.length]), 1000);
    }),
  );
  return () => timers.forEach(clearInterval);
}
