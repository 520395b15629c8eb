import { getOpponentPilot } from '../../src/autopilot/opponent';
import { createPilot } from '../../src/autopilot/pilot';
import { StateFormatter } from '../../src/bot/state-formatter';
import { getCellAt, getCellX, getCellY } from '../../src/game/board';
import { getOutcome } from '../../src/game/result';
import { startNextRound } from '../../src/game/start';
import { parseGame, startGame, stepGame } from '../support/boards';

const parseState = (game, id = 0) =>
  JSON.parse(new StateFormatter(1).formatLine(game, game.snakes[id]));

test('the line has exactly the documented fields, in order', () => {
  const game = startGame();
  game.food = new Set([getCellAt(game.board, 12, 3)]);
  expect(new StateFormatter(1).formatLine(game, game.snakes[0]).toString()).toBe(
    '{"game":1,"step":0,"width":38,"height":22,"wrap":false,"walls":[],"food":[[12,3]],"you":{"body":[[5,5],[4,5],[3,5]],"heading":"right","score":0},"rivals":[]}\n',
  );
});

test('the second snake sees the first as its rival', () => {
  const game = parseGame(`
    o>..#
    *..<x
  `);
  const { you, rivals } = parseState(game, 1);
  expect(you.heading).toBe('left');
  expect(JSON.stringify(rivals)).toBe('[{"body":[[1,0],[0,0]],"heading":"right","score":0}]');
});

test('arcade adds the bonus, which is null while there is none', () => {
  const game = startGame({ mode: 'arcade' });
  expect(parseState(game).bonus).toBeNull();
  game.bonus = { cell: getCellAt(game.board, 7, 2), expiryStep: 59 };
  expect(parseState(game).bonus).toEqual({ cell: [7, 2], points: 118 });
});

test.each([
  { mode: 'apples', size: { width: 8, height: 6 }, gems: 5 },
  { mode: 'arcade', wrap: true },
  { mode: 'campaign' },
  { mode: 'duel', size: { width: 12, height: 8 } },
])('reused text matches the game at every step of $mode', (options) => {
  const game = startGame(options);
  const pilot = options.mode === 'duel' ? getOpponentPilot('easy') : createPilot(game);
  const formatter = new StateFormatter(1);
  const toPoints = (cells) =>
    [...cells].map((cell) => [getCellX(game.board, cell), getCellY(game.board, cell)]);
  while (!getOutcome(game) && game.steps < 800) {
    const { walls, food, you, rivals } = JSON.parse(formatter.formatLine(game, game.snakes[0]));
    expect(walls).toEqual(toPoints(game.board.innerWalls));
    expect(food).toEqual(toPoints(game.food));
    expect([you, ...rivals].map(({ body }) => body)).toEqual(
      game.snakes.map(({ body }) => toPoints(body)),
    );
    stepGame(game, ...game.snakes.map((snake) => pilot(game, snake)));
    if (game.roundOutcome && !getOutcome(game)) startNextRound(game);
  }
});

test('the line holds every cell of the largest board', () => {
  const game = startGame({ size: { width: 78, height: 44 }, gems: 3429 });
  expect(parseState(game).food).toHaveLength(3429);
});
