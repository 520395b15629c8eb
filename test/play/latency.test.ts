import fc from 'fast-check';
import { DIRECTIONS } from '../../src/game/direction';
import { parseLevel } from '../../src/game/level-parser';
import { nextRandomInt, createRandomState } from '../../src/game/random';
import { predictGame } from '../../src/play/prediction';
import { playGames } from '../../src/scenes/play';
import { Lobby } from '../../src/multiplayer/lobby';
import { parseGame, formatGame } from '../support/boards';
import { startSceneOverLink, findOwnHead } from '../support/link';
import { simulateReplay } from '../support/scores';
import { FakeClock } from '../support/scene';
import { waitUntil } from '../support/wait';

afterEach(() => jest.restoreAllMocks());

/** Returns a generator of one-way delays: half of `roundTripMs`, with 20% jitter. */
function createJitteredDelay(roundTripMs, seed = 1) {
  const random = createRandomState(seed);
  return () => (roundTripMs / 2) * (0.8 + nextRandomInt(random, 400) / 1000);
}

/** Seed 4 leaves row 5 and column 5 free of gems. */
async function startSoloGame(roundTripMs, link = {}, request = {}) {
  const scene = (session) => playGames(session, { mode: 'gems', gems: 1, seed: 4, ...request });
  const client = startSceneOverLink(scene, { delay: createJitteredDelay(roundTripMs), ...link });
  await client.clock.advanceTime(2 * roundTripMs + 10);
  return client;
}

/** Returns a frame handler that types the keys of each cell in `route` when the head is on it. */
function createRouteFollower(route) {
  const remainingTurns = Object.entries(route);
  return (client) => {
    const head = findOwnHead(client);
    return `${head?.x},${head?.y}` === remainingTurns[0]?.[0]
      ? remainingTurns.shift()[1].split(' ')
      : [];
  };
}

/** Quits with Ctrl-C, and returns the first letter of each recorded command. */
async function quitAndGetCommands(client) {
  client.type('\x03');
  await client.clock.advanceTime(2000);
  await client.scene.done;
  const [replay] = client.scene.replays;
  expect(await simulateReplay(replay)).toEqual(replay.result);
  const { commandLog } = replay;
  return Array.from(
    { length: commandLog.steps },
    (_, step) => commandLog.getCommand(step, 0)[0],
  ).join('');
}

const countQueries = ({ bytes }) => bytes.match(/\x1b\[5n/g).length;

describe('predictGame', () => {
  test('stops a snake before a collision, and keeps moving its rival', () => {
    const game = parseGame('oo>.#..* xx>.....');
    expect(formatGame(predictGame(game, 4, []))).toEqual(['.oo>#..*', '....xx>.']);
    expect(formatGame(game)).toEqual(['oo>.#..*', 'xx>.....']);
  });

  test('stops at the last gem, and changes neither the score nor the outcome', () => {
    const predicted = predictGame(parseGame('o>*....'), 4, []);
    expect([formatGame(predicted), predicted.snakes[0].score, predicted.roundOutcome]).toEqual([
      ['oo>....'],
      0,
      undefined,
    ]);
  });
});

test('the same keys on the same frames give the same command log at any round-trip time', async () => {
  const keySequenceArbitrary = fc.array(
    fc.option(fc.array(fc.constantFrom(...DIRECTIONS), { maxLength: 2 })),
    {
      minLength: 25,
      maxLength: 25,
    },
  );
  const playGame = async (roundTripMs, seed, keys) => {
    // Count only the frames of steps, which are 100 ms apart.
    let [startTimeMs, frameCount] = [undefined, 0];
    const onFrame = ({ sentAt }) => {
      if (startTimeMs === undefined || sentAt < startTimeMs + 100 * (frameCount + 1) - 1) return [];
      return frameCount < keys.length ? (keys[frameCount++] ?? []) : ['\x03'];
    };
    const request = { mode: 'apples', gems: 40, wrap: true, seed };
    const client = await startSoloGame(
      roundTripMs,
      { onFrame, delay: createJitteredDelay(roundTripMs, seed) },
      request,
    );
    client.type('right');
    client.terminal.io.input.once('data', () => (startTimeMs = client.clock.now()));
    await client.clock.advanceTime(5000);
    return (await quitAndGetCommands(client)).slice(0, keys.length);
  };
  await fc.assert(
    fc.asyncProperty(
      fc.integer({ min: 20, max: 1200 }),
      fc.nat(),
      keySequenceArbitrary,
      async (roundTripMs, seed, keys) => {
        expect(await playGame(roundTripMs, seed, keys)).toBe(await playGame(0, seed, keys));
      },
    ),
    { numRuns: 25 },
  );
});

describe.each([2, 50, 150, 300, 400])('at a round trip of %i ms', (roundTripMs) => {
  test('turns apply on the displayed cell: in the open, as a U-turn, and before a wall', async () => {
    const route = { '5,5': 'right', '15,5': 'up', '15,0': 'left', '3,0': 'down right' };
    const client = await startSoloGame(roundTripMs, { onFrame: createRouteFollower(route) });
    await client.clock.advanceTime(4500);
    expect(client.text).not.toContain('GAME OVER');
    expect(await quitAndGetCommands(client)).toMatch(/^r{10}u{5}l{12}dr+$/);
  });

  test.each([
    [170, false],
    [260, true],
  ])('a turn %i ms after the last cell is seen is too late: %s', async (delayMs, isTooLate) => {
    const client = await startSoloGame(roundTripMs, { delay: () => roundTripMs / 2 });
    client.type('up');
    while (findOwnHead(client).y > 0) await client.clock.advanceTime(5);
    await client.clock.advanceTime(delayMs);
    client.type('right');
    await client.clock.advanceTime(1000);
    expect((await quitAndGetCommands(client)).includes('r')).toBe(!isTooLate);
  });

  test('a stalled link pauses the game, and keys pressed during the stall do not resume it', async () => {
    const client = await startSoloGame(roundTripMs);
    client.type('right');
    while (findOwnHead(client).x < 31) await client.clock.advanceTime(5);
    client.stalledUntilMs = client.clock.now() + 5000;
    await client.clock.advanceTime(roundTripMs / 2);
    const lastSeenX = findOwnHead(client).x;
    await client.clock.advanceTime(950 + 2 * roundTripMs);
    expect(client.clock.timers.size).toBeLessThan(25);
    client.type('down');
    await client.clock.advanceTime(7000);
    expect([client.text.includes('PAUSED'), findOwnHead(client).y]).toEqual([true, 5]);
    // At low latency, one frame in four has a query. At high latency, responses were in flight.
    expect(findOwnHead(client).x - lastSeenX).toBeLessThanOrEqual(roundTripMs < 10 ? 4 : 0);
    expect(findOwnHead(client).x).toBeGreaterThanOrEqual(lastSeenX - Math.round(roundTripMs / 200));
    client.type('p');
    await client.clock.advanceTime(roundTripMs + 200);
    expect(client.text).not.toContain('PAUSED');
    expect(await quitAndGetCommands(client)).toMatch(/^r+$/);
  });

  test('in an arena, turns apply on the displayed cell, and nobody else is corrected or delayed', async () => {
    jest.spyOn(Math, 'random').mockReturnValue(0.25);
    const clock = new FakeClock();
    const lobby = new Lobby(clock, 500);
    const scene = (session) => playGames(session, { mode: 'arena' });
    const lanClient = startSceneOverLink(scene, { delay: () => 0, clock, lobby });
    const client = startSceneOverLink(scene, {
      delay: createJitteredDelay(roundTripMs),
      clock,
      lobby,
      name: 'far',
    });
    await clock.advanceTime(1300 + roundTripMs / 2);
    const { game } = lobby.arenas.getOpenMatch();
    const path = [];
    const head = findOwnHead(client);
    const cell = (head.y + 1) * 40 + head.x + 1;
    client.type(head.y > 10 ? 'up' : 'down');
    for (const steps = game.steps; path.length < 8; await clock.advanceTime(100)) {
      expect(game.steps).toBe(steps + path.length);
      const [{ body }, { body: rival }] = game.snakes;
      path.push(rival[0]);
      for (const cellIndex of [body[0], rival[0]].filter(Boolean)) {
        expect(lanClient.rows[Math.floor(cellIndex / 40)][2 * (cellIndex % 40)]).toMatch(/[►◄▲▼X]/);
      }
    }
    expect(path).toContain(cell + (head.y > 10 ? -40 : 40));
  });
});

test('a predicted win is not shown, since the player had turned', async () => {
  const level = parseLevel(
    Array(22).fill('.'.repeat(38)).with(5, '.....@.....*'.padEnd(38, '.')).join('\n'),
    '',
  );
  const onFrame = createRouteFollower({ '5,5': 'right', '10,5': 'down' });
  const client = await startSoloGame(300, { onFrame }, { level, gems: undefined });
  await client.clock.advanceTime(1500);
  expect(client.frames.some((text) => text.split('\n')[6][24] === '►')).toBe(true);
  expect(client.frames.filter((text) => /Score [1-9]|YOU WIN|Gems 0/.test(text))).toEqual([]);
  expect(findOwnHead(client).x).toBe(10);
});

test('only a high-latency link shows its round-trip time', async () => {
  const [lanClient, client] = [
    await startSoloGame(2),
    await startSoloGame(150, { delay: () => 75 }),
  ];
  for (const player of [lanClient, client]) {
    player.type('right');
    await player.clock.advanceTime(1000);
  }
  expect([/\d ms/.test(lanClient.text), client.rows[23]]).toEqual([
    false,
    expect.stringContaining(' 150 ms '),
  ]);
});

test.each([
  ['a local terminal', { isNetworked: false }, 1],
  ['one that never responds', { transformResponse: () => '' }, 1],
])(
  'in 30 steps, %s is rarely queried, and never while paused',
  async (_, link, expectedQueryCount) => {
    const client = await startSoloGame(2, link, { wrap: true });
    client.type('right');
    await client.clock.advanceTime(3050);
    client.type('p');
    await client.clock.advanceTime(50);
    const { bytes } = client;
    await client.clock.advanceTime(10_000);
    expect([countQueries(client), client.bytes]).toEqual([expectedQueryCount, bytes]);
    expect(await quitAndGetCommands(client)).toBe('r'.repeat(30));
  },
);

test.each([
  ['lost', () => ''],
  ['duplicated', (response) => response + response],
])(
  'after a response is %s, turns apply on the displayed cell again',
  async (_, corruptResponse) => {
    let responseCount = 0;
    const transformResponse = (text) =>
      text === '\x1b[0n' && ++responseCount === 11 ? corruptResponse(text) : text;
    const onFrame = createRouteFollower({ '5,5': 'right', '30,5': 'down' });
    const client = await startSoloGame(300, { transformResponse, onFrame });
    await client.clock.advanceTime(3500);
    expect(await quitAndGetCommands(client)).toMatch(/^r{25}d+$/);
  },
);

test('a terminal that stops responding pauses the game once, and then plays on', async () => {
  let isUnresponsive = false;
  const client = await startSoloGame(
    20,
    { transformResponse: (text) => (isUnresponsive ? '' : text) },
    { wrap: true },
  );
  client.type('right');
  await client.clock.advanceTime(500);
  isUnresponsive = true;
  await client.clock.advanceTime(2000);
  expect(client.text).toContain('PAUSED');
  client.type('p');
  await waitUntil(() => client.clock.advanceTime(100).then(() => !client.text.includes('PAUSED')));
  await client.clock.advanceTime(5000);
  expect(client.text).not.toContain('PAUSED');
});

test('turns apply on the displayed cell on a terminal that responds to status queries but not to cursor queries', async () => {
  const onFrame = createRouteFollower({ '5,5': 'right', '30,5': 'down', '30,20': 'left' });
  const client = await startSoloGame(150, {
    onFrame,
    transformResponse: (text) => (text.endsWith('R') ? '' : text),
  });
  await client.clock.advanceTime(5000);
  expect(await quitAndGetCommands(client)).toMatch(/^r{25}d{15}l+$/);
});

test('in an arena, a turn made while the head waits at a wall is taken there, if it is in time', async () => {
  jest.spyOn(Math, 'random').mockReturnValue(0.25);
  const clock = new FakeClock();
  const lobby = new Lobby(clock, 500);
  const scene = (session) => playGames(session, { mode: 'arena' });
  const client = startSceneOverLink(scene, { delay: () => 140, clock, lobby });
  await clock.advanceTime(1440);
  const [direction, wall] = findOwnHead(client).y > 10 ? ['up', 0] : ['down', 21];
  client.type(direction);
  while (findOwnHead(client).y !== wall) await clock.advanceTime(5);
  // The next frame has arrived, with the head on the same cell.
  await clock.advanceTime(105);
  client.type(findOwnHead(client).x > 18 ? 'left' : 'right');
  await clock.advanceTime(800);
  expect(client.frames.filter((text) => text.includes('OUCH'))).toEqual([]);
});

describe.each([
  ['a local terminal', 0, { isNetworked: false }],
  ['a LAN', 2, {}],
  ['a 150 ms link', 150, {}],
])('on %s, two cells from a wall at speed 20,', (_, roundTripMs, linkOptions) => {
  async function approachWall(keys, splitDelayMs = 0) {
    const onFrame = createRouteFollower({ '5,5': 'right', '35,5': keys });
    const client = await startSoloGame(
      roundTripMs,
      { ...linkOptions, onFrame, splitDelayMs },
      { speed: 20 },
    );
    while (findOwnHead(client).x < 35) await client.clock.advanceTime(5);
    return client;
  }

  test.each([
    ['Esc', 'esc'],
    ['Esc twice', 'esc esc'],
  ])('%s ends the game on the displayed step', async (_, keys) => {
    const client = await approachWall(keys);
    await client.clock.advanceTime(1000);
    expect(await quitAndGetCommands(client)).toBe('r'.repeat(30));
    expect(client.scene.replays[0].result.outcome).toBe('quit');
  });

  test('an arrow key whose Esc byte arrives 150 ms early still steers', async () => {
    const client = await approachWall('down', 150);
    await client.clock.advanceTime(600);
    expect(await quitAndGetCommands(client)).toMatch(/^r{30}d+$/);
  });
});

describe('drainPendingResponses', () => {
  /** Closes the terminal, and resolves to the simulated duration of the wait. */
  async function measureDrain({ terminal, clock }) {
    const startTimeMs = clock.now();
    terminal.close();
    const drained = terminal.drainPendingResponses().then(() => clock.now() - startTimeMs);
    await clock.advanceTime(10_000);
    return drained;
  }

  test.each([300, 1200, 2000])(
    'reads every response at a round trip of %i ms',
    async (roundTripMs) => {
      const client = await startSoloGame(roundTripMs, {}, { wrap: true });
      client.type('right');
      await client.clock.advanceTime(3 * roundTripMs);
      expect(await measureDrain(client)).toBeLessThan(1.2 * roundTripMs);
      expect(client.terminal.latency.hasPendingQuery).toBe(false);
    },
  );

  test('reads the first response, before any round trip has been measured', async () => {
    const client = await startSoloGame(0, { delay: () => 600 });
    await measureDrain(client);
    expect(client.terminal.latency.hasPendingQuery).toBe(false);
  });

  test('waits at most 5 s for a link that has stalled', async () => {
    const client = await startSoloGame(3000, {}, { wrap: true });
    client.type('right');
    await client.clock.advanceTime(4000);
    client.stalledUntilMs = Infinity;
    await client.clock.advanceTime(200);
    expect(await measureDrain(client)).toBeCloseTo(5000);
  });
});

test('a terminal on a LAN is queried 8 times in 30 steps, and once a second while paused', async () => {
  const client = await startSoloGame(2, {}, { wrap: true });
  client.type('right');
  await client.clock.advanceTime(3050);
  client.type('p');
  await client.clock.advanceTime(50);
  const { bytes } = client;
  expect(countQueries(client)).toBe(8);
  await client.clock.advanceTime(10_500);
  expect(client.bytes.slice(bytes.length)).toBe('\x1b[5n'.repeat(10));
  expect(await quitAndGetCommands(client)).toBe('r'.repeat(30));
});

test('a paused local terminal has no timer', async () => {
  const client = await startSoloGame(2, { isNetworked: false }, { wrap: true });
  for (const key of ['right', 'p']) {
    client.type(key);
    await client.clock.advanceTime(5000);
  }
  expect(client.text).toContain('PAUSED');
  expect(client.clock.timers.size).toBe(0);
});

describe.each([2, 150, 400])('when a link of %i ms stalls', (roundTripMs) => {
  const STATES = [
    ['before the first step', [], {}, 'Press an arrow key'],
    ['in a pause', ['right', 'p'], { wrap: true }, 'PAUSED'],
    ['between lives', ['up'], { mode: 'campaign', gems: undefined }, 'Press an arrow key'],
  ];

  test.each(STATES)(
    '%s, keys pressed during the stall are dropped',
    async (_, keys, request, overlay) => {
      // The stall starts in each phase of the heartbeat: idle, query in flight, response in flight.
      for (let offsetMs = 0; offsetMs < 1500; offsetMs += 100) {
        const client = await startSoloGame(roundTripMs, {}, request);
        for (const key of keys) {
          client.type(key);
          await client.clock.advanceTime(8000);
        }
        await client.clock.advanceTime(offsetMs);
        expect(client.text).toContain(overlay);
        const head = findOwnHead(client);
        client.stalledUntilMs = client.clock.now() + 5000;
        for (const key of ['down', 'right']) {
          await client.clock.advanceTime(1000);
          client.type(key);
        }
        await client.clock.advanceTime(5000);
        expect(client.text).toContain(overlay);
        expect(findOwnHead(client)).toEqual(head);
        client.type('down');
        await client.clock.advanceTime(1.2 * roundTripMs + 10);
        expect(client.text).not.toContain(overlay);
      }
    },
  );

  test('Esc pressed during the stall still leaves', async () => {
    const client = await startSoloGame(roundTripMs);
    client.stalledUntilMs = client.clock.now() + 5000;
    client.type('esc');
    await client.clock.advanceTime(7000);
    await client.scene.done;
  });
});

test('keys work again after the round trip of a waiting game rises from 2 to 1,200 ms', async () => {
  let delayMs = 1;
  const client = await startSoloGame(2, { delay: () => delayMs }, { wrap: true });
  delayMs = 600;
  await client.clock.advanceTime(10_000);
  client.type('down');
  await client.clock.advanceTime(1500);
  expect(client.text).not.toContain('Press an arrow key');
});
