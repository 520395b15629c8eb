import { showTitleScreen } from '../../src/scenes/pages/title';
import { watchPlayerNamed } from '../../src/scenes/spectate';
import { showWallScreen } from '../../src/scenes/wall-screen';
import { chooseMenuItems } from '../support/scene';
import { createTestLobby } from './test-lobby';

afterEach(() => jest.restoreAllMocks());

const SOLO_GAME = { mode: 'gems', gems: 1, seed: 4 };
/** A snake that starts to the right scores 10, and then never dies. */
const ENDLESS_GAME = { mode: 'gems', wrap: true, size: { width: 8, height: 6 }, gems: 2, seed: 42 };

const createWatchScene = (name) => (session) => watchPlayerNamed(session, name);

describe('watch NAME', () => {
  test('is counted on 23 rows too, while the snake moves', async () => {
    const { startGame, startSession, clock } = createTestLobby();
    const ada = startGame('ada', SOLO_GAME, { rowCount: 23 });
    await startSession('bob', createWatchScene('ada')).waitForText('Watching ada');
    await ada.type('→');
    await clock.advanceTime(300);
    expect(ada.rows[22]).toMatch(/ 1 watching ▓▓$/);
  });

  test('shows the game, is counted, and has no effect on it', async () => {
    const { startGame, startSession, clock } = createTestLobby();
    const ada = startGame('ada', SOLO_GAME);
    await ada.type('→');
    const eve = startSession('eve', createWatchScene('ADA'));
    await eve.type('↓p.+');
    eve.session.terminal.keyboard.interrupt();
    await clock.advanceTime(500);
    expect(ada.findHeads()).toEqual(['► 10,5']);
    expect(eve.findHeads()).toEqual(['► 10,5']);
    expect(ada.rows[23]).toContain('1 watching');
    expect(eve.rows[23]).toContain('Watching ada');
    await eve.type('\x1b');
    await clock.advanceTime(100);
    expect(ada.findHeads()).toEqual(['► 11,5']);
    expect(ada.text).not.toContain('watching');
  });

  test('follows a player from game to game', async () => {
    const { startGame, startSession, clock } = createTestLobby();
    const ada = startGame('ada', SOLO_GAME);
    const eve = startSession('eve', showTitleScreen);
    await chooseMenuItems(eve, 'Watch', 'ada');
    await ada.type('↑');
    await clock.advanceTime(1000);
    await ada.waitForText('GAME OVER');
    expect(eve.text).toContain('hit the wall');
    await ada.type('\r');
    await clock.advanceTime(500);
    expect(eve.findHeads()).toEqual(['► 5,5']);
  });

  test('waits for a player who disconnects, and ignores a guest with their name', async () => {
    const { startGame, joinArena, startSession, clock } = createTestLobby();
    const ada = startGame('ada', SOLO_GAME);
    const eve = startSession('eve', createWatchScene('ada'));
    await ada.type('q');
    await ada.done;
    startGame('ada', SOLO_GAME, { guest: true });
    await clock.advanceTime(1000);
    expect(eve.text).toContain('ada has gone; waiting for them to return');
    joinArena('ada');
    await clock.advanceTime(1000);
    expect(eve.rows[0]).toMatch(/Time 1:5\d|Time 2:00/);
    expect(eve.rows[0]).toContain('Watching ada');
  });

  test('rejects an unknown player name', async () => {
    const { done } = createTestLobby().startSession('eve', createWatchScene('zed'));
    await expect(done).rejects.toThrow('nobody called "zed"');
  });

  test('resets the idle timeout only while the game is live', async () => {
    const { startGame, startSession, clock } = createTestLobby();
    const resetIdleTimeout = jest.fn();
    const ada = startGame('ada', ENDLESS_GAME);
    startSession('eve', createWatchScene('ada'), { resetIdleTimeout });
    await clock.advanceTime(5000);
    expect(resetIdleTimeout).not.toHaveBeenCalled();
    await ada.type('→');
    await clock.advanceTime(5000);
    expect(resetIdleTimeout).toHaveBeenCalled();
  });
});

describe('watch --auto', () => {
  test('shows the command to join, and never a private room', async () => {
    const { joinRoom, startSession, clock } = createTestLobby();
    for (const name of ['ada', 'bob']) joinRoom(name, 'den', { mode: 'arena' });
    const wall = startSession('wall', showWallScreen, { rowCount: 23 });
    await clock.advanceTime(3000);
    expect(wall.text).toMatch(/No scores yet[^]*ssh -t -p 2222 snake.example/);
    expect(wall.text).not.toMatch(/ada|bob|den/);
    await wall.type('\x1b');
    expect(wall.ended).toBe(true);
  });

  test('shows a game, then its result, and then each leaderboard in turn', async () => {
    const { startGame, startSession, clock, advanceUntil } = createTestLobby();
    const wall = startSession('wall', showWallScreen);
    for (const [name, speed] of [
      ['ada', 10],
      ['bob', 11],
    ]) {
      const player = startGame(name, { ...ENDLESS_GAME, speed });
      await player.type('→');
      await advanceUntil(() => wall.text.includes(`Watching ${name}`));
      await clock.advanceTime(2000);
      await player.type('qq');
      await player.done;
      expect(wall.text).toContain('The player left the game here');
    }
    await advanceUntil(() => /speed 11[^]*1 +bob +10/.test(wall.text));
    await advanceUntil(() => /speed 10[^]*1 +ada +10/.test(wall.text));
  });

  test('leaves a solo game for an arena, and returns when that ends', async () => {
    const { startGame, joinArena, startSession, clock } = createTestLobby();
    await startGame('ada', ENDLESS_GAME).type('→');
    const wall = startSession('wall', showWallScreen);
    await wall.waitForText('Watching ada');
    const bob = joinArena('bob');
    await clock.advanceTime(6000);
    expect(wall.text).toMatch(/Time 1:5\d[^]*bob \d+/);
    await bob.type('\x1b');
    await clock.advanceTime(1000);
    expect(wall.text).toContain('Watching ada');
  });

  test('leaves a game that stays paused', async () => {
    const { startGame, startSession, clock } = createTestLobby();
    const ada = startGame('ada', ENDLESS_GAME);
    await ada.type('→');
    const wall = startSession('wall', showWallScreen);
    await ada.type('p');
    await clock.advanceTime(6000);
    expect(wall.text).toContain('COME AND PLAY');
  });

  test('skips a board that its terminal cannot draw', async () => {
    const { startGame, startSession } = createTestLobby();
    await startGame('ada', { mode: 'apples', size: { width: 30, height: 30 } }).type('→');
    const wall = startSession('wall', showWallScreen, { hasHalfBlocks: false });
    await wall.waitForText('COME AND PLAY');
  });

  test('is refused a slot on a full server, and tries again', async () => {
    const { startGame, startSession, clock } = createTestLobby(100);
    const players = Array.from({ length: 100 }, (_, index) => startGame(`p${index}`, ENDLESS_GAME));
    await players[0].type('→');
    const wall = startSession('wall', showWallScreen);
    await wall.waitForText('COME AND PLAY');
    await players[1].type('\x1b');
    await clock.advanceTime(1000);
    expect(wall.text).toContain('Watching p0');
  });
});
