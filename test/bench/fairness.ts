import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { CommandLog } from '../../src/game/command-log';
import { getCategory } from '../../src/game/leaderboard-category';
import { getOwnerId } from '../../src/store/saved-games';
import { openStore } from '../../src/store/store';
import { startGame } from '../support/boards';
import { createTempDirectory } from '../support/directories';
import { getFingerprint } from '../support/hosting';
import { startServer } from '../support/program';
import { createScore, formatJsonLines } from '../support/scores';
import { connectClient, generateKey, openChannel } from '../support/ssh';
import { connectPlayer, PTY } from './load-clients';
import { reportFigure, formatNumber, writeLevels } from './measure';

const LOAD_SECONDS = 8;
const privateKey = generateKey();

/** Stores a game by `guest` that turns at every step: as a best replay, and as a saved game. */
async function storeGame(directory, options, steps) {
  const { setup } = startGame({ wrap: true, ...options });
  const commandLog = new CommandLog();
  while (commandLog.steps < steps) commandLog.append([commandLog.steps % 2 ? 'down' : 'right']);
  const result = { outcome: 'quit', score: 10, steps, length: 3 };
  const score = createScore({
    name: 'guest',
    guest: true,
    ...result,
    ...getCategory(setup, false),
  });
  const replay = { player: 'guest', setup, commandLog, result };
  const store = openStore(directory);
  await store.games.saveGame({
    id: 'long',
    score,
    replay,
    generation: 0,
    ownerId: getOwnerId(getFingerprint(privateKey)),
  });
  await store.close();
}

const STAIRS = {
  level: { name: 'Stairs', rows: ['..@.....', '*.......', ...Array(6).fill('........')] },
};
const storeLongGame = (directory) => storeGame(directory, STAIRS, 2_000_000);

function writeLeaderboards(directory, count) {
  const scores = Array.from({ length: 5 * count }, (_, index) =>
    createScore({ seed: index % count, name: `player${index % 977}` }),
  );
  writeFileSync(join(directory, 'scores.jsonl'), formatJsonLines(scores));
}

/** Runs `command`, waits for each text and then types its keys, and ends with Ctrl-C. */
async function runScript(client, command, steps) {
  const channel = await openChannel(client, command, PTY);
  let output = '';
  channel.on('data', (bytes) => {
    output += bytes;
    if (bytes.includes('\x1b[5n') && channel.writable) channel.write('\x1b[0n');
  });
  let isOpen = true;
  const closed = once(channel, 'close').then(() => (isOpen = false));
  for (const [text, keys] of steps) {
    while (!output.includes(text) && isOpen) await Promise.race([once(channel, 'data'), closed]);
    if (!isOpen) break;
    output = '';
    if (typeof keys === 'function') await keys(channel);
    else channel.write(keys);
  }
  if (channel.writable) channel.write('\x03');
  await closed;
}

/** Presses `key` 100 times a second, which is the server's limit, for two seconds. */
const holdKey = (key) => async (channel) => {
  for (let count = 0; count < 100; count++) await setTimeout(20, channel.write(key + key));
};

const OPEN_REPLAY = [
  ['Help', 'www\r\r\r'],
  ['Replay:', ''],
];

/** Each load: how to prepare the data directory, the connections, and what each of them repeats. */
const LOADS = {
  'replays of a 100-gem game': [
    (directory) => storeGame(directory, { gems: 100 }, 400),
    4,
    (client) => runScript(client, '', OPEN_REPLAY),
  ],
  'scores, 20,000 leaderboards': [
    (directory) => writeLeaderboards(directory, 20_000),
    24,
    async (client, count) =>
      once((await openChannel(client, count % 2 ? 'scores' : 'scores --json')).resume(), 'close'),
  ],
  'a key held in Scores': [
    (directory) => writeLeaderboards(directory, 20_000),
    24,
    (client) =>
      runScript(client, '', [
        ['Help', 'www\r\r'],
        ['Rank', holdKey('d')],
      ]),
  ],
  'a new name and seed': [
    () => {},
    24,
    (client, count) =>
      runScript(client, `apples --gems 800 --speed 60 --seed ${count}`, [
        ['arrow', 'd'],
        ['Best 10', ''],
      ]),
    { reconnects: true },
  ],
  'a replay of 2,000,000 steps': [storeLongGame, 4, (client) => runScript(client, '', OPEN_REPLAY)],
  'resuming 2,000,000 steps': [
    storeLongGame,
    1,
    (client) => runScript(client, 'resume', [['arrow', '']]),
    { privateKey },
  ],
  'a key held in Setup, 200 levels': [
    writeLevels,
    24,
    (client) =>
      runScript(client, '', [
        ['Help', 'ww\rsssss'],
        ['SETUP', holdKey('d')],
      ]),
  ],
  'a key held in Levels, 200 levels': [
    writeLevels,
    24,
    (client) =>
      runScript(client, '', [
        ['Help', 's\r'],
        ['LEVELS', holdKey('d')],
      ]),
  ],
};

async function measureBystander(
  name,
  [prepare, connectionCount, runOnce, { reconnects, privateKey } = {}],
) {
  const directory = createTempDirectory();
  await prepare(directory);
  const server = await startServer('', { directory });
  const bystander = await connectPlayer(server, 'apples --wrap', 'bystander');
  bystander.channel.write('d');
  await setTimeout(500);
  const startMs = performance.now();
  const endMs = startMs + 1000 * LOAD_SECONDS;
  let repeatCount = 0;
  const repeat = async () => {
    for (let client; performance.now() < endMs;) {
      const count = repeatCount++;
      client ??= await connectClient(server.port, { username: `guest${count}`, privateKey });
      await runOnce(client, count);
      if (reconnects) client = void client.destroy();
    }
  };
  for (let index = 0; index < connectionCount; index++) repeat().catch(() => {});
  await setTimeout(1000 * LOAD_SECONDS);
  const timesMs = [
    startMs,
    ...bystander.frameTimesMs.filter((timeMs) => timeMs > startMs && timeMs < endMs),
    endMs,
  ];
  server.child.kill('SIGKILL');
  const maxGapMs = Math.max(...timesMs.slice(1).map((timeMs, index) => timeMs - timesMs[index]));
  const share = (timesMs.length - 2) / (10 * LOAD_SECONDS);
  reportFigure(
    `${name}, ${connectionCount} connections`,
    `${formatNumber(100 * share)}% of frames; longest gap ${formatNumber(maxGapMs)} ms; ${repeatCount} repeats`,
  );
}

/** Measures a bystander at speed 10 while one address does its worst within the default limits. */
export async function benchmarkFairness() {
  for (const [name, load] of Object.entries(LOADS)) await measureBystander(name, load);
}
