import { chooseEasyMove } from '../../src/autopilot/opponent';
import { getCellAt, getManhattanDistance } from '../../src/game/board';
import { DIRECTIONS } from '../../src/game/direction';
import { isFatalMove, isReversal } from '../../src/game/move';
import { findSnake, isAlive } from '../../src/game/state';
import { ArenaSeating } from '../../src/play/arena-seating';
import { startGame, stepGame } from '../support/boards';

const PLAYER_COUNT = 6;
const FRIEND_ID = 1;

/** Returns the move towards `target`, which may be fatal only if `isAllowed` accepts its cell. */
function moveTowards(game, snake, target, isAllowed = () => false) {
  const getCell = (direction) => game.board.next[direction][snake.body[0]];
  const getDistance = (direction) => getManhattanDistance(game.board, getCell(direction), target);
  const directions = DIRECTIONS.filter(
    (direction) =>
      !isReversal(game.board, snake, direction) &&
      (!isFatalMove(game, snake, direction) || isAllowed(getCell(direction))),
  );
  return directions.sort((a, b) => getDistance(a) - getDistance(b))[0] ?? snake.heading;
}

/** Eats until the snake has `minLength` segments, and then runs into the friend's body. */
const createFeeder = (minLength) => (game, snake) => {
  const friend = findSnake(game, FRIEND_ID);
  if (snake.body.length < minLength || !friend || !isAlive(friend))
    return chooseEasyMove(game, snake);
  // The tail will have moved on by the time of the collision.
  const cells = friend.body.slice(0, -1);
  const getDistance = (cell) => getManhattanDistance(game.board, cell, snake.body[0]);
  const [target] = cells.toSorted((a, b) => getDistance(a) - getDistance(b));
  return moveTowards(game, snake, target, (cell) => cells.includes(cell));
};

export const STRATEGIES = {
  'playing well': { pilot: chooseEasyMove },
  'circling in a corner': {
    pilot: (game, snake) => moveTowards(game, snake, getCellAt(game.board, 0, 0)),
  },
  'dying on a friend': { pilot: createFeeder(0) },
  'growing to 10, then dying on a friend': { pilot: createFeeder(10) },
  'rejoining every 10 s': { pilot: chooseEasyMove, shouldRejoin: ({ steps }) => steps % 100 === 0 },
  'rejoining to escape death': {
    pilot: chooseEasyMove,
    shouldRejoin: (game, snake) =>
      !isAlive(snake) || isFatalMove(game, snake, chooseEasyMove(game, snake)),
  },
};

/** Plays one round in which player 0 uses `strategy` and five play well. Returns their scores. */
function playRound({ pilot, shouldRejoin }, seed) {
  const game = startGame({ mode: 'arena' }, seed);
  const seating = new ArenaSeating(game, { minPlayerCount: 1 });
  const addPlayer = (index) => {
    const getDirection = index === 0 ? pilot : chooseEasyMove;
    const participant = { controllers: [{ name: `${index}`, playerId: `${index}`, getDirection }] };
    seating.add(participant);
    return participant;
  };
  const participants = Array.from({ length: PLAYER_COUNT }, (_, index) => addPlayer(index));
  while (!game.roundOutcome) {
    const snake = findSnake(game, seating.controllers.indexOf(participants[0].controllers[0]));
    if (snake && shouldRejoin?.(game, snake)) {
      seating.remove(participants[0]);
      participants[0] = addPlayer(0);
    }
    for (const participant of participants) seating.handleKey(participant);
    stepGame(game, ...seating.collectCommands(game, participants));
    seating.finishStep();
  }
  const { entries } = seating.scoreboard.lastRound;
  return participants.map((_, index) => entries.find(({ name }) => name === `${index}`).score);
}

/** Returns the six scores of each round, with the strategy's first and its friend's second. */
export function listStrategyScores(name, roundCount) {
  return Array.from({ length: roundCount }, (_, seed) => playRound(STRATEGIES[name], seed));
}
