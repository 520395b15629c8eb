import { playGames } from '../../src/scenes/play';
import { startScene } from '../support/scene';

/** Seed 4 leaves row 5 and column 5 free of gems. */
const startSoloGame = (request) =>
  startScene((session) => playGames(session, { mode: 'gems', gems: 1, seed: 4, ...request }));

async function startMovingGame(request) {
  const game = startSoloGame(request);
  await game.type('→');
  return game;
}

async function collectHeads(game, steps) {
  const heads = [];
  while (heads.length < steps) {
    await game.clock.advanceTime(100);
    heads.push(game.findHeads().join());
  }
  return heads;
}

test('the board waits for a direction key, with no timer', async () => {
  const game = startSoloGame();
  await game.type('x\r p');
  await game.clock.advanceTime(5000);
  expect([game.findHeads(), game.clock.timers.size]).toEqual([['► 5,5'], 0]);
});

test('the head glyph turns immediately, but keys never change the step interval', async () => {
  const game = await startMovingGame();
  await game.clock.advanceTime(50);
  await game.type('↓↓↓');
  expect(game.findHeads()).toEqual(['▼ 5,5']);
  await game.clock.advanceTime(48);
  expect(game.findHeads()).toEqual(['▼ 5,5']);
  await game.clock.advanceTime(2);
  expect(game.findHeads()).toEqual(['▼ 5,6']);
});

test.each(['↑←', 'wa', 'WA', 'kh', 'KH'])(
  '%s within one step is a U-turn over two',
  async (keys) => {
    const game = await startMovingGame();
    await game.type(keys);
    expect(await collectHeads(game, 3)).toEqual(['◄ 5,4', '◄ 4,4', '◄ 3,4']);
  },
);

test('at most three turns queue', async () => {
  const game = await startMovingGame();
  await game.type('↓→'.repeat(10));
  expect(await collectHeads(game, 5)).toEqual(['► 5,6', '▼ 6,6', '▼ 6,7', '▼ 6,8', '▼ 6,9']);
});

test('a repeat or a reversal of the last queued turn is dropped', async () => {
  const game = await startMovingGame();
  await game.type('→←↓↓↑→');
  expect(await collectHeads(game, 2)).toEqual(['► 5,6', '► 6,6']);
});

describe('the collision grace period', () => {
  async function moveToTopWall(speed) {
    const game = startSoloGame({ speed });
    await game.type('↑');
    await game.clock.advanceTime(5000 / speed);
    expect(game.findHeads()).toEqual(['▲ 5,0']);
    return game;
  }

  test('accepts a turn for an extra 80 ms', async () => {
    const game = await moveToTopWall(10);
    await game.clock.advanceTime(175);
    await game.type('→');
    await game.clock.advanceTime(5);
    expect(game.findHeads()).toEqual(['► 6,0']);
  });

  test('applies again at the next wall', async () => {
    const game = await moveToTopWall(10);
    await game.clock.advanceTime(175);
    await game.type('←');
    await game.clock.advanceTime(5 + 400 + 175);
    await game.type('↓');
    await game.clock.advanceTime(5);
    expect(game.findHeads()).toEqual(['▼ 0,1']);
  });

  test.each([
    [10, 180],
    [50, 40],
  ])('at speed %i the crash comes after %i ms', async (speed, delayMs) => {
    const game = await moveToTopWall(speed);
    await game.clock.advanceTime(delayMs - 2);
    expect(game.text).not.toContain('XX');
    await game.clock.advanceTime(2);
    expect(game.rows[0].slice(12, 14)).toBe('XX');
  });
});

test('late timers cause no drift', async () => {
  const game = await startMovingGame({ wrap: true, speed: 60 });
  await game.clock.advanceTime(10_005, 3);
  await game.type('\x1b');
  await game.done;
  expect(game.replays[0].result.steps).toBe(600);
});

test('missed steps are dropped after a stall', async () => {
  const game = await startMovingGame();
  await game.clock.advanceTime(2100, 2000);
  await game.clock.advanceTime(98);
  expect(game.findHeads()).toEqual(['► 6,5']);
});

test.each(['p', 'P', ' '])(
  '%j pauses with no timer, and resumes with a full step interval',
  async (key) => {
    const game = await startMovingGame();
    await game.clock.advanceTime(190);
    await game.type(key);
    await game.clock.advanceTime(5000);
    expect(game.text).toContain('PAUSED');
    expect(game.clock.timers.size).toBe(0);
    await game.type(key);
    await game.clock.advanceTime(98);
    expect([game.findHeads(), game.text.includes('PAUSED')]).toEqual([['► 6,5'], false]);
    expect(await collectHeads(game, 1)).toEqual(['► 7,5']);
  },
);

test('an interruption pauses, and a second does not resume', async () => {
  const game = await startMovingGame();
  game.session.terminal.keyboard.interrupt();
  game.session.terminal.keyboard.interrupt();
  await game.clock.advanceTime(1000);
  expect([game.findHeads(), game.text.includes('PAUSED')]).toEqual([['► 5,5'], true]);
});

test('Q needs confirmation while the snake moves; steering cancels, and a second Q quits', async () => {
  const game = await startMovingGame();
  await game.type('q');
  await game.clock.advanceTime(1000);
  expect(game.text).toContain('Press Q again');
  await game.type('w');
  expect(await collectHeads(game, 1)).toEqual(['▲ 5,4']);
  await game.type('q');
  expect(game.ended).toBe(false);
  await game.type('Q');
  await game.done;
});

test('steering does not dismiss the result, and Enter plays again', async () => {
  const game = startSoloGame();
  await game.type('↑');
  await game.clock.advanceTime(1000);
  await game.type('→wasd ');
  await game.waitForText('GAME OVER');
  expect(game.text).toContain('The snake hit the wall');
  await game.type('\r');
  expect([game.findHeads(), game.text.includes('GAME OVER')]).toEqual([['► 5,5'], false]);
});

test('a duel counts down, and each side of the keyboard steers its own snake', async () => {
  const game = startSoloGame({ mode: 'duel' });
  await game.type('s↑');
  for (const count of [3, 2, 1]) {
    expect(game.text).toContain(`Get ready: ${count}`);
    await game.clock.advanceTime(800);
  }
  expect(await collectHeads(game, 1)).toEqual(['▼ 5,6,▲ 32,15']);
  await game.type('d');
  await game.clock.advanceTime(1600);
  expect(game.text).toMatch(/Rounds 1 - 0[^]*Round to WASD/);
  await game.clock.advanceTime(2500);
  expect(game.text).toContain('Get ready: 3');
});

test('a spectator can pause, step, and change the speed', async () => {
  const game = startSoloGame({ autopilot: true, mode: 'apples' });
  await game.clock.advanceTime(1000);
  await game.type('+');
  await game.clock.advanceTime(1000);
  await game.type('--');
  await game.clock.advanceTime(1000);
  await game.type('p...');
  await game.clock.advanceTime(1000);
  expect(game.text).toContain('PAUSED');
  await game.type('q');
  await game.done;
  expect(game.replays[0].result.steps).toBe(10 + 20 + 5 + 3);
});

test('a duel has no collision grace period', async () => {
  const game = startSoloGame({ mode: 'duel' });
  await game.type('w');
  await game.clock.advanceTime(2400 + 600);
  expect(game.text).toContain('WASD hit the wall');
});

test('an interruption between rounds pauses the next, which starts with no queued turns', async () => {
  const game = startSoloGame({ mode: 'duel' });
  await game.type('w');
  await game.clock.advanceTime(2400 + 550);
  await game.type('↑→↓');
  await game.clock.advanceTime(1000);
  game.session.terminal.keyboard.interrupt();
  await game.clock.advanceTime(10_000);
  expect(game.text).toContain('PAUSED');
  expect(game.findHeads()).toEqual(['► 5,5', '◄ 32,16']);
});
