import { showTitleScreen } from '../../src/scenes/pages/title';
import { findOwnHead } from '../support/link';
import { listAllScores } from '../support/store';
import { createTestLobby, listRosterNames } from './test-lobby';

afterEach(() => jest.restoreAllMocks());

async function startTwoMovingPlayers() {
  const { clock, joinArena } = createTestLobby();
  const players = [joinArena('ada'), joinArena('bob')];
  await clock.advanceTime(1450);
  return { clock, players };
}

test('the autopilot plays only while one person is in the arena', async () => {
  const { clock, joinArena } = createTestLobby();
  const ada = joinArena('ada');
  await clock.advanceTime(200);
  expect(listRosterNames(ada)).toEqual(['ada', 'Autopilot']);
  const bob = joinArena('bob', { guest: true });
  await clock.advanceTime(200);
  expect(listRosterNames(bob)).toEqual(['ada', '~bob']);
  await ada.type('\x1b');
  await clock.advanceTime(200);
  expect(listRosterNames(bob)).toEqual(['~bob', 'Autopilot']);
});

test('both players see the same heads, and each sees only their own snake labelled', async () => {
  const { clock, joinArena } = createTestLobby();
  const [ada, bob] = [joinArena('ada'), joinArena('bob')];
  await clock.advanceTime(200);
  for (const player of [ada, bob]) expect(player.text.match(/YOU/g)).toHaveLength(1);
  await clock.advanceTime(1200);
  expect(ada.findHeads()).toEqual(bob.findHeads());
  expect(ada.findHeads()).toHaveLength(2);
  expect(findOwnHead(ada)).not.toEqual(findOwnHead(bob));
});

test('a key steers its own snake, and a rival sees the turn only when it is taken', async () => {
  const { clock, players } = await startTwoMovingPlayers();
  const [ada, bob] = players;
  const [head, headsSeenByBob] = [findOwnHead(ada), bob.findHeads()];
  const [key, arrow, offsetY] = head.y > 10 ? ['↑', '▲', -1] : ['↓', '▼', 1];
  await ada.type(key);
  await bob.type('x');
  expect(findOwnHead(ada)).toEqual({ ...head, arrow });
  expect(bob.findHeads()).toEqual(headsSeenByBob);
  await clock.advanceTime(100);
  expect(bob.findHeads()).toContain(`${arrow} ${head.x},${head.y + offsetY}`);
});

test('an arena takes ten steps a second', async () => {
  const { clock, players } = await startTwoMovingPlayers();
  const [ada] = players;
  const moveTimes = [];
  for (let head = findOwnHead(ada); moveTimes.length < 4; await clock.advanceTime(1)) {
    if (findOwnHead(ada).x !== head.x) moveTimes.push(clock.now());
    head = findOwnHead(ada);
  }
  expect(moveTimes.map((time) => time - moveTimes[0])).toEqual([0, 100, 200, 300]);
});

test('leaving removes only the snake of the player who leaves', async () => {
  const { clock, joinArena } = createTestLobby();
  const [ada, bob, eve] = ['ada', 'bob', 'eve'].map((name) => joinArena(name));
  await clock.advanceTime(200);
  const expectedHeads = [ada, eve].map(findOwnHead);
  await bob.type('\x1b');
  await clock.advanceTime(200);
  expect([ada, eve].map(findOwnHead)).toEqual(expectedHeads);
  expect(ada.findHeads()).toHaveLength(2);
});

test('a seventh player opens a second arena, and empty arenas stop', async () => {
  const { clock, joinArena } = createTestLobby();
  const players = [...'abcdefg'].map((name) => joinArena(name));
  await clock.advanceTime(200);
  expect(listRosterNames(players[0])).toEqual([...'abcdef']);
  expect(listRosterNames(players[6])).toEqual(['g', 'Autopilot']);
  for (const player of players) await player.type('qq');
  await clock.advanceTime(200);
  expect(clock.timers.size).toBe(0);
  expect(players.filter(({ ended }) => !ended)).toHaveLength(0);
});

test('two arenas that fit in one merge after the round, and not during it', async () => {
  const { clock, joinArena } = createTestLobby();
  const players = [...'abcdefgh'].map((name) => joinArena(name));
  for (const player of players.slice(2, 6)) await player.type('\x1b');
  const remainingPlayers = players.toSpliced(2, 4);
  const advancePlay = async (durationMs) => {
    for (const player of remainingPlayers) await player.type('x');
    await clock.advanceTime(durationMs);
  };
  for (let count = 0; count < 3; count++) await advancePlay(39_000);
  expect(listRosterNames(players[0]).sort()).toEqual([...'ab']);
  await advancePlay(10_000);
  expect(listRosterNames(players[0]).sort()).toEqual([...'abgh']);
});

test('nothing pauses an arena, and a dead snake respawns', async () => {
  const { clock, joinArena, advanceUntil } = createTestLobby();
  const ada = joinArena('ada');
  await clock.advanceTime(1500);
  await ada.type('p q');
  ada.session.terminal.keyboard.interrupt();
  expect(ada.text).not.toMatch(/YOU|PAUSED/);
  await advanceUntil(() => ada.text.includes('OUCH'));
  await advanceUntil(() => ada.text.includes('YOU'));
});

test('a snake leaves after a minute with no key, unranked, and a key brings it back', async () => {
  const { joinArena, clock, lobby, store } = createTestLobby();
  const ada = joinArena('ada');
  await clock.advanceTime(200);
  lobby.arenas.getOpenMatch().game.snakes[0].score = 1000;
  await clock.advanceTime(59_000);
  expect(ada.text).not.toContain('AWAY');
  await clock.advanceTime(1000);
  expect(ada.text).toContain('AWAY');
  expect(ada.findHeads()).toEqual([]);
  await clock.advanceTime(67_000);
  await ada.flush();
  expect(listAllScores(store)).toEqual([]);
  await ada.type('x');
  await clock.advanceTime(200);
  expect(findOwnHead(ada)).toBeDefined();
});

test("an error in one player's view leaves the arena running", async () => {
  const { clock, joinArena } = createTestLobby();
  const [ada, bob] = [joinArena('ada'), joinArena('bob')];
  const rejection = expect(ada.done).rejects.toThrow('injected error');
  ada.session.terminal.present = () => {
    throw new Error('injected error');
  };
  await clock.advanceTime(300);
  await rejection;
  expect(listRosterNames(bob)).toEqual(['bob', 'Autopilot']);
});

test('the title screen names the players of the public arenas, and not those of a room', async () => {
  const { clock, joinArena, joinRoom, startSession } = createTestLobby();
  joinRoom('secret', 'den', { mode: 'arena' });
  const eve = startSession('eve', showTitleScreen);
  await eve.waitForText('nobody is in it now');
  joinArena('ada');
  joinArena('bob', { guest: true });
  await clock.advanceTime(3000);
  expect(eve.text).toMatch(/Arena +playing now: ada, ~bob +▓/);
  for (let index = 0; index < 8; index++) joinArena(`player${index}`);
  await clock.advanceTime(3000);
  expect(eve.text).toContain('playing now: ada, ~bob, player0 and 7 more');
});
