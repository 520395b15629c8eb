import { findBuiltInLevel } from '../../src/game/campaign';
import { playInRoom } from '../../src/scenes/multiplayer';
import { showTitleScreen } from '../../src/scenes/pages/title';
import { watchPlayerNamed, watchRoom } from '../../src/scenes/spectate';
import { startSceneOverLink } from '../support/link';
import { chooseMenuItems } from '../support/scene';
import { listAllScores } from '../support/store';
import { createTestLobby } from './test-lobby';

afterEach(() => jest.restoreAllMocks());

describe('a duel in a room', () => {
  async function startDuel() {
    const host = createTestLobby();
    const ada = host.joinRoom('ada', 'Den', { mode: 'duel', speed: 20 });
    await host.clock.advanceTime(10_000);
    expect(ada.text).toContain('ssh -t -p 2222 snake.example -- --room Den');
    const bob = host.joinRoom('bob', 'dEN');
    await bob.waitForText('Get ready: 3');
    return { ...host, ada, bob };
  }

  test('accepts any steering keys, shows the result, and needs both players for a rematch', async () => {
    const { ada, bob, clock, store, advanceUntil } = await startDuel();
    for (const key of 's↓j') {
      await advanceUntil(() => bob.text.includes('Get ready'));
      await bob.type(key);
      await ada.type('p');
      await clock.advanceTime(3000);
    }
    await ada.waitForText('YOU WIN');
    expect(bob.text).toMatch(/GAME OVER[^]*The duel goes to ada/);
    await bob.type('\r');
    await clock.advanceTime(1000);
    expect(bob.text).toContain('Waiting for the rival');
    expect(ada.text).toContain('asks for a rematch');
    await ada.type('\r');
    expect(bob.text).toMatch(/Rounds 0 - 0[^]*Get ready[^]*Speed 20/);
    expect(listAllScores(store)).toEqual([]);
  });

  test('is forfeited by leaving, and closes when the last player leaves', async () => {
    const { ada, bob, lobby } = await startDuel();
    bob.session.terminal.keyboard.closeInput();
    await ada.waitForText('YOU WIN');
    expect(ada.text).toContain('bob left, and forfeits');
    await ada.type('\x1b');
    expect(lobby.findRoom('den')).toBeUndefined();
  });

  test.each([
    ['den', {}, 'is full'],
    ['den', { speed: 5 }, '--speed 20, not --speed 5'],
    ['den', { mode: 'arena' }, '--mode duel'],
    ['den', { level: findBuiltInLevel('manor') }, 'no level, not --level Manor'],
    ['den', { roundSeconds: 30 }, 'no round time, not --round-seconds 30'],
    ['nook', {}, 'no room "nook"'],
    ['nook', { mode: 'gems' }, 'duel or'],
    ['nook', { mode: 'duel', roundSeconds: 30 }, 'cannot honour --round-seconds'],
  ])('rejects a request for %s (case %#)', async (roomName, options, expectedMessage) => {
    const { joinRoom } = await startDuel();
    await expect(joinRoom('eve', roomName, options).done).rejects.toThrow(expectedMessage);
  });

  test('has no result for a spectator if it never began', async () => {
    const { joinRoom, startSession, clock } = createTestLobby();
    const ada = joinRoom('ada', 'den', { mode: 'duel' });
    const eve = startSession('eve', (session) => watchRoom(session, 'den'));
    await eve.waitForText('Waiting for a friend');
    await ada.type('\x1b');
    await clock.advanceTime(1000);
    expect(eve.text).toContain('The room has closed');
    expect(eve.text).not.toMatch(/GAME OVER|Waiting/);
  });

  test("can be watched only by the room's name", async () => {
    const { ada, lobby, startSession } = await startDuel();
    expect(lobby.getPresence(ada.session.player)).toEqual({
      name: 'ada',
      doing: 'in a private room',
    });
    const follower = startSession('eve', (session) => watchPlayerNamed(session, 'ada'));
    expect(follower.text).not.toContain('Rounds');
    await startSession('eve', (session) => watchRoom(session, 'DEN')).waitForText('Rounds 0 - 0');
  });

  test('applies turns at the cells displayed to two high-latency players, and ignores a stalled link', async () => {
    const { clock, lobby, getSceneOptions } = createTestLobby();
    const joinOverLink = (name, roundTripMs, options, turnX, key) => {
      const keys = [key];
      const onFrame = ({ rows }) =>
        rows.some((row) => /[►◄]/.test(row[2 + 2 * turnX])) ? keys.splice(0) : [];
      const scene = (session) => playInRoom(session, 'den', options);
      const delay = () => roundTripMs / 2;
      return startSceneOverLink(scene, { delay, onFrame, ...getSceneOptions(name) });
    };
    const ada = joinOverLink('ada', 300, { mode: 'duel', wrap: true }, 15, 'down');
    joinOverLink('bob', 150, {}, 24, 'up');
    await clock.advanceTime(2400 + 1500);
    const { game } = lobby.findRoom('den').match;
    expect(game.snakes.map(({ body }) => (body[0] % 40) - 1)).toEqual([15, 24]);
    ada.stalledUntilMs = clock.now() + 5000;
    await clock.advanceTime(3000);
    expect(game.steps).toBe(45);
  });
});

test('an arena in a room has its own board, even the smallest, and no leaderboard', async () => {
  const { joinRoom, clock } = createTestLobby();
  const ada = joinRoom('ada', 'den', { mode: 'arena', size: { width: 8, height: 6 }, gems: 45 });
  joinRoom('bob', 'den');
  await clock.advanceTime(300);
  expect(ada.text).toMatch(/YOU[^]*ada 0 +█bob 0/);
  expect(ada.text).not.toContain('Best');
});

test.each(['duel', 'arena'])('a %s room can have a level', async (mode) => {
  const { joinRoom, lobby, advanceUntil } = createTestLobby();
  const level = findBuiltInLevel('manor');
  const ada = joinRoom('ada', 'den', { mode, level });
  joinRoom('bob', 'den', { level });
  const { game } = lobby.findRoom('den').match;
  await advanceUntil(() => game.steps === 2);
  expect(game.setup.levels).toEqual([level]);
  expect(ada.findHeads()).toHaveLength(2);
});

test('two players can join one room from the title screen', async () => {
  const { startSession } = createTestLobby();
  const [ada, bob] = ['ada', 'bob'].map((name) => startSession(name, showTitleScreen));
  expect(bob.rows[0]).toContain('2 here');
  for (const [player, menuLabel] of [
    [ada, 'Duel'],
    [bob, 'Arena'],
  ]) {
    await chooseMenuItems(player, menuLabel, 'Room');
    await player.type('our quay\r');
  }
  await ada.waitForText('Get ready');
});
