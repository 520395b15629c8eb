import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { findNearbyFood } from '../../src/autopilot/duel-apples';
import { getOpponentPilot } from '../../src/autopilot/opponent';
import { getCellAt, getManhattanDistance } from '../../src/game/board';
import { DIRECTIONS } from '../../src/game/direction';
import { SKILLS } from '../../src/game/modes';
import { createGame, startNextRound } from '../../src/game/start';
import { parseReplay } from '../../src/store/files/replay-format';
import { parseGame, startGame, stepGame } from '../support/boards';
import { playDuel } from '../support/autopilot';

const [easy, normal, hard] = SKILLS.map(getOpponentPilot);
const STRONG_SKILLS = ['normal', 'hard'];

const parseDuel = (drawing, options = {}) => parseGame(drawing, { mode: 'duel', ...options });
const getMove = (pilot, game) => pilot(game, game.snakes[0]);
const circlingPilot = (_, { heading }) => DIRECTIONS[(DIRECTIONS.indexOf(heading) + 1) % 4];

test.each(['duel', 'duel-unlimited'])(
  'easy reproduces the commands of the golden replay %s',
  (name) => {
    const path = join(__dirname, `../fixtures/replays/${name}.replay`);
    const { setup, commandLog } = parseReplay(readFileSync(path, 'utf8'));
    const mismatchedSteps = [];
    for (const game = createGame(setup); game.steps < commandLog.steps;) {
      const commands = game.snakes.map((snake) => easy(game, snake));
      if (commands.some((direction, id) => direction !== commandLog.getCommand(game.steps, id)))
        mismatchedSteps.push(game.steps);
      if (stepGame(game, ...commands).roundOutcome) startNextRound(game);
    }
    expect(mismatchedSteps).toEqual([]);
  },
);

test('findNearbyFood includes the nearest apple at any food density', async () => {
  const gems = fc.integer({ min: 1, max: 300 });
  await fc.assert(
    fc.property(gems, fc.nat(37), fc.nat(21), fc.nat(), (gems, x, y, seed) => {
      const game = startGame({ mode: 'duel', gems }, seed);
      const from = getCellAt(game.board, x, y);
      const getMinDistance = (food) =>
        Math.min(...food.map((cell) => getManhattanDistance(game.board, from, cell)));
      expect(getMinDistance(findNearbyFood(game, from))).toBe(getMinDistance([...game.food]));
    }),
    { numRuns: 500 },
  );
});

test('only easy follows an apple into a long dead end', () => {
  const game = parseDuel(`
    ...##############
    oo>.*...........#
    ...##############
    .............<xx.
  `);
  expect(getMove(easy, game)).toBe('right');
  expect(getMove(normal, game)).not.toBe('right');
  expect(getMove(hard, game)).not.toBe('right');
});

test('only easy ignores wrapping', () => {
  const game = parseDuel(
    `
    .^.........*
    .o..........
    .o....<xx...
    ............
  `,
    { wrap: true },
  );
  expect(getMove(easy, game)).toBe('right');
  expect(getMove(normal, game)).toBe('left');
  expect(getMove(hard, game)).toBe('left');
});

test('normal concedes an apple nearer to the rival, until the rival is idle', () => {
  const game = parseDuel(`
    *.<xx....^.......................................
    .........o.......................................
    .........o.......................................
  `);
  expect(getMove(normal, game)).toBe('right');
  game.steps = 60;
  expect(getMove(normal, game)).toBe('left');
});

test('hard cuts off a snake that runs along a wall, where normal targets the apple', () => {
  const playRound = (pilot) => {
    const game = parseDuel(`
      .xxxxx>.........
      oooooooo>.......
      ................
      ........*.......
      ................
    `);
    while (!game.roundOutcome && game.steps < 4)
      stepGame(game, getMove(pilot, game), easy(game, game.snakes[1]));
    return game.roundOutcome;
  };
  expect(playRound(hard)).toBe('won');
  expect(playRound(normal)).toBeUndefined();
});

test('hard risks a head-on crash for an apple, but not when it is the longer', () => {
  const createDuelWithRow = (row) => parseDuel(`......... ......... ${row} ......... .........`);
  expect(getMove(hard, createDuelWithRow('.oo>*<xx.'))).toBe('right');
  expect(getMove(hard, createDuelWithRow('ooo>*<xx.'))).not.toBe('right');
});

test.each(STRONG_SKILLS)('%s never traps itself when left alone', async (skill) => {
  await fc.assert(
    fc.property(fc.integer({ min: 1, max: 20 }), fc.nat(), (gems, seed) => {
      const row = '.........#..';
      const rows = ['oo>......#x>', '.........#x.', '.........###', row, row, row];
      const game = parseDuel(rows.join(' '), { gems, seed });
      const rivalCommands = ['down', 'left', 'up', 'right'];
      while (!game.roundOutcome)
        stepGame(game, getMove(getOpponentPilot(skill), game), rivalCommands[game.steps % 4]);
      expect(game.steps).toBe(600);
      expect(game.roundOutcome).toBe('won');
    }),
    { numRuns: 8 },
  );
});

test.each(STRONG_SKILLS)('%s beats a player who moves in a 2x2 loop', (skill) => {
  const size = { width: 20, height: 12 };
  for (const seed of [1, 2])
    expect(playDuel(getOpponentPilot(skill), circlingPilot, { size }, seed)).toBe('won');
});

test.each([
  ['normal', 'easy'],
  ['hard', 'normal'],
])('%s wins most matches against %s', (skill, rival) => {
  const options = { size: { width: 12, height: 8 } };
  const outcomes = Array.from({ length: 20 }, (_, seed) =>
    playDuel(getOpponentPilot(skill), getOpponentPilot(rival), options, seed),
  );
  expect(outcomes.filter((outcome) => outcome === 'won').length).toBeGreaterThan(13);
});

test.each(SKILLS)('%s reads only the visible state, and does not mutate it', (skill) => {
  const game = startGame({ mode: 'duel', size: { width: 12, height: 8 }, gems: 3 });
  while (!game.roundOutcome && game.steps < 50) {
    const { board, snakes, food, occupied, steps, lastFoodStep } = game;
    const visibleState = { board, snakes, food, occupied, steps, lastFoodStep };
    const serializeState = () => JSON.stringify([snakes, [...food], occupied]);
    const before = serializeState();
    const commands = snakes.map((snake) => getOpponentPilot(skill)(visibleState, snake));
    expect(serializeState()).toBe(before);
    expect(commands).toEqual(snakes.map((snake) => getOpponentPilot(skill)(game, snake)));
    stepGame(game, ...commands);
  }
});
