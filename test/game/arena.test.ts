import fc from 'fast-check';
import { describeCategory, getCategory, getCategoryKey } from '../../src/game/leaderboard-category';
import { CLASSIC_RULES } from '../../src/game/modes';
import { getOutcome } from '../../src/game/result';
import { startNextRound } from '../../src/game/start';
import { isAlive } from '../../src/game/state';
import { formatGame, parseGame, startGame, stepGame } from '../support/boards';

/** Parses an arena that spawns no apples, so that all new food comes from dead snakes. */
function parseArena(drawing, ruleOverrides) {
  const game = parseGame(drawing, { mode: 'arena' });
  game.setup = { ...game.setup, gems: 0, rules: { ...game.setup.rules, ...ruleOverrides } };
  return game;
}

const listScores = ({ snakes }) => snakes.map(({ score }) => score);

const CUT_OFF = `
  ......^..
  ......x..
  ooooo>x..
  ......x..
  .........
`;

describe('a kill', () => {
  test('pays the snake whose body was hit', () => {
    expect(listScores(stepGame(parseArena(CUT_OFF), undefined, 'right'))).toEqual([0, 50]);
  });

  test('is recorded in the crash', () => {
    const [{ crash }] = stepGame(parseArena(CUT_OFF), undefined, 'right').snakes;
    expect(crash).toMatchObject({ cause: 'rival', rivalId: 1, rivalPoints: 50 });
  });

  test('pays a snake that dies in the same step', () => {
    expect(listScores(stepGame(parseArena(CUT_OFF)))).toEqual([0, 50]);
  });

  test('pays nothing without killPoints', () => {
    expect(listScores(stepGame(parseArena(CUT_OFF, { killPoints: undefined })))).toEqual([0, 0]);
  });

  test('pays half as much for each repeat by the same pair, down to 1', () => {
    let kills = [];
    const points = Array.from({ length: 8 }, () => {
      const game = stepGame(Object.assign(parseArena(CUT_OFF), { kills }));
      ({ kills } = game);
      return game.snakes[1].score;
    });
    expect(points).toEqual([50, 25, 12, 6, 3, 1, 1, 1]);
  });

  test('pays in full after kills by other pairs', () => {
    const kills = [
      { killerId: 1, victimId: 2 },
      { killerId: 2, victimId: 0 },
    ];
    expect(listScores(stepGame(Object.assign(parseArena(CUT_OFF), { kills })))).toEqual([0, 50]);
  });

  test('includes hitting the head of a snake that has not started', () => {
    const game = parseArena('oo><xx ......');
    game.snakes[1] = { ...game.snakes[1], startStep: 5 };
    expect(listScores(stepGame(game))).toEqual([0, 50]);
  });
});

describe('a head-on collision', () => {
  const collide = () => stepGame(parseArena('oo>.<xx .......'));

  test('pays neither snake', () => {
    expect(listScores(collide())).toEqual([0, 0]);
  });

  test('names the rival to each', () => {
    expect(collide().snakes.map(({ crash }) => crash.rivalId)).toEqual([1, 0]);
  });
});

describe('a dead snake', () => {
  const AT_WALL = '.ooooooo> .........';

  test('leaves food on every second segment', () => {
    expect(formatGame(stepGame(parseArena(AT_WALL)))).toEqual(['..*.*.*.*', '.........']);
  });

  test('leaves food only up to the cap, starting at its head', () => {
    const game = parseArena('.ooooooo> *........', { maxExtraFood: 3 });
    expect(formatGame(stepGame(game))).toEqual(['......*.*', '*........']);
  });

  test('leaves no food without dropEvery', () => {
    expect(stepGame(parseArena(AT_WALL, { dropEvery: undefined })).food.size).toBe(0);
  });

  test('leaves no food in a dead end', () => {
    const game = parseArena('.ooooooo> .....####');
    expect(formatGame(stepGame(game))).toEqual(['..*.*....', '.....####']);
  });

  test.each([
    [true, 70],
    [undefined, 0],
  ])('respawns, if keepsScore is %s, with %i points', (keepsScore, expectedScore) => {
    const game = parseArena(AT_WALL, { keepsScore });
    game.snakes[0].score = 70;
    do stepGame(game);
    while (!isAlive(game.snakes[0]));
    expect(game.snakes[0].score).toBe(expectedScore);
  });

  test('moves again after about 3 seconds at any speed', async () => {
    await fc.assert(
      fc.property(fc.integer({ min: 3, max: 60 }), (speed) => {
        const game = parseArena(AT_WALL);
        game.setup = { ...game.setup, speed };
        const { step } = stepGame(game).snakes[0].crash;
        while (!isAlive(game.snakes[0])) stepGame(game);
        expect((game.snakes[0].startStep - step) / speed).toBeLessThanOrEqual(3.1);
      }),
    );
  });
});

test('a snake that leaves becomes food', () => {
  const game = stepGame(parseArena('.oooo>... .........'), 'leave');
  expect(formatGame(game)).toEqual(['..*.*....', '.........']);
});

describe('a round', () => {
  function playRound(game) {
    while (!game.roundOutcome && game.steps < 10_000) stepGame(game);
    return game;
  }
  const startArena = (options, seed) =>
    stepGame(startGame({ mode: 'arena', ...options }, seed), ...Array(6).fill('join'));

  test('lasts 1200 steps by default', () => {
    expect(playRound(startArena()).steps).toBe(1200);
  });

  test('lasts roundSeconds', () => {
    expect(playRound(startArena({ roundSeconds: 10 })).steps).toBe(100);
  });

  test('does not end the game', () => {
    expect(getOutcome(playRound(startArena({ roundSeconds: 10 })))).toBeUndefined();
  });

  test('starts with no scores, kills or dropped food, and every snake at its first length', () => {
    const game = playRound(startArena());
    game.kills = [{ killerId: 0, victimId: 1 }];
    startNextRound(game);
    expect(listScores(game)).toEqual(Array(6).fill(0));
    expect(game.kills).toEqual([]);
    expect(game.food.size).toBe(4);
    expect(game.snakes.map(({ body }) => body.length)).toEqual(Array(6).fill(3));
  });

  test('never lowers a score, or exceeds the cap on food', async () => {
    await fc.assert(
      fc.property(fc.nat(), (seed) => {
        const game = startArena({}, seed);
        while (!game.roundOutcome) {
          const previousScores = listScores(game);
          if (listScores(stepGame(game)).some((score, id) => score < previousScores[id]))
            return false;
          if (game.food.size > 24) return false;
        }
        return true;
      }),
      { numRuns: 10 },
    );
  });
});

test('scores under the old rules have a leaderboard of their own', () => {
  const { setup } = startGame({ mode: 'arena' });
  const [oldCategory, category] = [{ ...setup, rules: CLASSIC_RULES }, setup].map((values) =>
    getCategory(values, false),
  );
  expect(getCategoryKey(oldCategory)).toBe('arena 10 4 38x22 false undefined undefined undefined');
  expect(getCategoryKey(category)).not.toBe(getCategoryKey(oldCategory));
  expect(describeCategory(oldCategory)).toBe('Arena (old rules)');
});
