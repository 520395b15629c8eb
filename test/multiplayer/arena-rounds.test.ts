import { getCellAt } from '../../src/game/board';
import { createSnake } from '../../src/game/state';
import { playInRoom } from '../../src/scenes/multiplayer';
import { watchRoom } from '../../src/scenes/spectate';
import { startSceneOverLink } from '../support/link';
import { listAllScores } from '../support/store';
import { listStrategyScores, STRATEGIES } from './strategies';
import { createTestLobby, listRosterNames } from './test-lobby';

afterEach(() => jest.restoreAllMocks());

const SHORT_ROUNDS = { mode: 'arena', roundSeconds: 10 };

/** Replaces the snakes with moving ones, each given as its heading and its [x, y] cells. */
function setSnakes(game, ...snakes) {
  game.occupied.fill(0);
  game.snakes = snakes.map(([heading, ...cells], id) =>
    createSnake(game, id, { heading, body: cells.map(([x, y]) => getCellAt(game.board, x, y)) }),
  );
}

const createRow = (heading, x, y, length = 3) => [
  heading,
  ...Array.from({ length }, (_, index) => [x + (heading === 'right' ? -index : index), y]),
];
const createColumn = (x, y, length) => [
  'up',
  ...Array.from({ length }, (_, index) => [x, y + index]),
];

async function startRoom(names, sceneOptions) {
  const host = createTestLobby();
  const players = names.map((name) => host.joinRoom(name, 'den', SHORT_ROUNDS, sceneOptions));
  const spectator = host.startSession('eve', (session) => watchRoom(session, 'den'), sceneOptions);
  await host.clock.advanceTime(100);
  const { match } = host.lobby.findRoom('den');
  const finishRound = () => host.advanceUntil(() => match.state.kind === 'roundEnd');
  return { ...host, players, spectator, game: match.game, finishRound };
}

describe.each([25, 23])('on %i rows', (rowCount) => {
  test('the time counts down, and the results list the players in order', async () => {
    const { players, game, clock, finishRound } = await startRoom(['ada', 'bob', 'cy'], {
      rowCount,
    });
    const [ada, bob] = players;
    expect(ada.rows[0]).toMatch(/Score 0.*Time 0:10/);
    [1000, 3000, 2000].forEach((score, id) => (game.snakes[id].score = score));
    await clock.advanceTime(1000);
    expect(ada.rows[0]).toMatch(/Time 0:09.*Rank 3\/3/);
    await finishRound();
    expect(ada.text).toMatch(/ROUND OVER[^]*bob wins round 1[^]*1 +bob[^]*2 +cy[^]*» 3 +ada/);
    expect(bob.text).toContain('You win round 1');
    expect(bob.rows[0]).toMatch(/Score 3\d\d\d.*Time 0:00/);
  });

  test('a kill is reported to the victim, the killer and the spectators', async () => {
    const { players, spectator, game, clock } = await startRoom(['ada', 'bob', 'cy'], { rowCount });
    setSnakes(game, createRow('right', 9, 10), createColumn(10, 8, 6), createRow('right', 5, 20));
    await clock.advanceTime(100);
    expect(players[0].rows[0]).toContain('You ran into bob');
    expect(players[1].rows[0]).toMatch(/Score 50.*ada ran into you: \+50/);
    expect(spectator.rows[0]).toContain('ada ran into bob');
    expect(players[2].rows[0]).not.toContain('ran into');
  });
});

test.each([
  ['You hit the wall', 'ada hit the wall', [createRow('right', 37, 3), createRow('right', 5, 20)]],
  [
    'You hit bob head-on',
    'bob hit ada head-on',
    [createRow('right', 9, 3), createRow('left', 11, 3)],
  ],
  [
    'You bit your own body',
    'ada bit their own body',
    [['up', [5, 5], [5, 6], [4, 6], [4, 5], [4, 4], [5, 4], [6, 4]], createRow('right', 5, 20)],
  ],
])('a death names its cause: %s', async (ownText, spectatorText, snakes) => {
  const { players, spectator, game, clock } = await startRoom(['ada', 'bob']);
  setSnakes(game, ...snakes);
  await clock.advanceTime(100);
  expect(players[0].text).toContain(`OUCH! ${ownText}`);
  expect(spectator.rows[0]).toContain(spectatorText);
  await clock.advanceTime(3000);
  expect(players[0].text).not.toContain(ownText);
});

test('the roster is sorted by score', async () => {
  const { players, game, clock } = await startRoom(['ada', 'bob', 'cy']);
  [10, 30, 20].forEach((score, id) => (game.snakes[id].score = score));
  await clock.advanceTime(100);
  expect(listRosterNames(players[0])).toEqual(['bob', 'cy', 'ada']);
});

test('the next round starts automatically, and round wins persist across a reconnection', async () => {
  const { players, game, clock, finishRound, joinRoom, store } = await startRoom(['ada', 'bob']);
  await players[1].type('x');
  game.snakes[1].score = 1000;
  await finishRound();
  await players[1].type('\x1b');
  joinRoom('bob', 'den');
  await clock.advanceTime(6000 + 5200);
  expect(players[0].text).not.toContain('ROUND OVER');
  expect(players[0].rows[23]).toContain('bob 0');
  game.snakes[1].score = 1000;
  await finishRound();
  expect(players[0].text).toMatch(/bob +1\d\d\d +\d +2 [^]*ada +\d+ +\d +0 /);
  expect(listAllScores(store)).toEqual([]);
});

test('a tied round has no winner', async () => {
  const { players, game, finishRound, advanceUntil } = await startRoom(['ada', 'bob']);
  await advanceUntil(() => game.steps === 99);
  setSnakes(game, createRow('right', 5, 3), createRow('right', 5, 20));
  game.food.clear();
  await finishRound();
  expect(players[0].text).toMatch(/Round 1 is drawn[^]*1 +ada +0 +\d +0 [^]*1 +bob +0 +\d +0 /);
});

test('a player alone in a room wins nothing', async () => {
  const { players, game, finishRound } = await startRoom(['ada', 'bob']);
  game.snakes[0].score = 1000;
  await players[1].type('\x1b');
  await finishRound();
  expect(players[0].text).toContain('Round 1 had no rival');
});

test('a player who leaves with points is still in the results', async () => {
  const { players, game, clock, finishRound } = await startRoom(['ada', 'bob']);
  game.snakes[1].score = 1000;
  await clock.advanceTime(100);
  await players[1].type('\x1b');
  await finishRound();
  expect(players[0].text).toMatch(/1 +bob \(left\) +1000/);
});

test('two connections with one name have a score each', async () => {
  const { players, game, clock } = await startRoom(['ada', 'ada']);
  game.snakes[1].score = 70;
  await clock.advanceTime(100);
  expect(players[0].rows[23]).toMatch(/ada 70 +ada 0/);
});

describe('in the public arena', () => {
  async function startScoredRound() {
    const host = createTestLobby();
    const [ada, bob] = [host.joinArena('ada'), host.joinArena('bob')];
    await host.clock.advanceTime(100);
    const match = host.lobby.arenas.getOpenMatch();
    match.game.snakes[0].score = 5000;
    await ada.type('x');
    await host.clock.advanceTime(100);
    const finishRound = () => host.advanceUntil(() => match.state.kind === 'roundEnd');
    return { ...host, ada, bob, finishRound };
  }

  async function leaveArena(player) {
    await player.type('\x1b');
    await player.done;
  }

  test('a round is one score, however many lives it had', async () => {
    const { ada, store, finishRound } = await startScoredRound();
    await finishRound();
    await ada.flush();
    const score = Number(/Score (\d+)/.exec(ada.rows[0])[1]);
    expect(listAllScores(store)).toMatchObject([
      { name: 'ada', mode: 'arena', revision: 2, outcome: 'won', score, steps: 1200 },
    ]);
  });

  test('leaving in mid-round stores the score', async () => {
    const { ada, store } = await startScoredRound();
    await leaveArena(ada);
    expect(listAllScores(store)).toMatchObject([{ name: 'ada', outcome: 'quit', score: 5000 }]);
  });

  test('rejoining takes 5 seconds, and continues the same score', async () => {
    const { ada, store, clock, joinArena, finishRound, lobby } = await startScoredRound();
    await leaveArena(ada);
    const rejoinedPlayer = joinArena('ada');
    await clock.advanceTime(4900);
    expect(rejoinedPlayer.rows[0]).toMatch(/Score 5000.*you join in a moment/);
    expect(rejoinedPlayer.text).not.toContain('YOU');
    await clock.advanceTime(300);
    expect(rejoinedPlayer.text).toContain('YOU');
    expect(rejoinedPlayer.rows[23]).toContain('ada 5000');
    expect(lobby.getPresence(rejoinedPlayer.session.player).score).toBe(5000);
    await finishRound();
    await rejoinedPlayer.flush();
    expect(listAllScores(store)).toMatchObject([{ name: 'ada', outcome: 'won' }]);
  });

  test("a guest does not inherit the score of the name's owner", async () => {
    const { ada, clock, joinArena } = await startScoredRound();
    await leaveArena(ada);
    const guest = joinArena('ada', { guest: true });
    await clock.advanceTime(200);
    expect(guest.rows[0]).toContain('Score 0');
  });
});

describe.each([150, 300])('at a round trip of %i ms', (roundTripMs) => {
  async function startDistantPlayer() {
    const host = createTestLobby();
    const scene = (session) => playInRoom(session, 'den', SHORT_ROUNDS);
    const ada = startSceneOverLink(scene, {
      delay: () => roundTripMs / 2,
      ...host.getSceneOptions('ada'),
    });
    const bob = host.joinRoom('bob', 'den');
    await host.clock.advanceTime(2000);
    return { ...host, ada, bob, match: host.lobby.findRoom('den').match };
  }

  test('a predicted kill that the rival avoids is never announced', async () => {
    const { ada, bob, match, clock } = await startDistantPlayer();
    setSnakes(match.game, createColumn(10, 8, 8), createRow('right', 8, 10));
    await clock.advanceTime(100);
    await bob.type('↓');
    await clock.advanceTime(600);
    expect(match.game.snakes[1].crash).toBeUndefined();
    expect(ada.frames.filter((frame) => /ran into|Score 50/.test(frame))).toEqual([]);
  });

  test('no frame shows a step past the round, or its result early', async () => {
    const { ada, match, clock, advanceUntil } = await startDistantPlayer();
    await advanceUntil(() => match.game.steps === 94);
    setSnakes(match.game, createRow('right', 10, 1), createRow('right', 10, 20));
    ada.frames.length = 0;
    await advanceUntil(() => match.game.steps === 99);
    expect(ada.frames.join()).not.toContain('ROUND OVER');
    await clock.advanceTime(1000);
    const headColumns = ada.frames.slice(2).map((frame) => frame.split('\n')[2].indexOf('►'));
    expect(Math.max(...headColumns)).toBe(2 + 2 * 16);
    expect(ada.text).toContain('ROUND OVER');
  });
});

describe('a degenerate strategy scores less than its rivals', () => {
  test.each(Object.keys(STRATEGIES).slice(1))('%s', (name) => {
    const rounds = listStrategyScores(name, 12);
    const getTotal = (id) => rounds.reduce((sum, scores) => sum + scores[id], 0);
    expect(getTotal(0)).toBeLessThan((getTotal(2) + getTotal(3) + getTotal(4) + getTotal(5)) / 4);
  });
});
