import { applyJoinsAndLeaves } from './arena';
import { Board, Cell } from './board';
import { Direction, OPPOSITE_DIRECTION } from './direction';
import {
  Commands,
  getCommandDirection,
  removeTail,
  VisibleState,
  Game,
  isMoving,
  Snake,
} from './state';

/**
 * Advances `game` by one step: each moving snake gains a head, and loses its tail unless it is
 * growing. Collisions and scoring are left to `applyRules`.
 */
export function moveSnakes(game: Game, commands: Commands): void {
  applyJoinsAndLeaves(game, commands);
  for (const snake of game.snakes) {
    if (!isMoving(game, snake)) continue;
    const direction = getCommandDirection(snake, commands[snake.id]);
    if (!isReversal(game.board, snake, direction)) snake.heading = direction;
    const head = game.board.next[snake.heading][snake.body[0]];
    snake.body.unshift(head);
    game.occupied[head]++;
  }
  for (const snake of game.snakes) {
    if (!isMoving(game, snake)) continue;
    if (isEating(game, snake.body[0])) snake.growth += game.setup.rules.growth;
    if (snake.growth > 0) snake.growth--;
    else removeTail(game, snake);
  }
  game.steps++;
}

/**
 * Also true if `direction` leads to `body[1]`, which is beside the head if the snake starts bent.
 */
export function isReversal(board: Board, { heading, body }: Snake, direction: Direction): boolean {
  return direction === OPPOSITE_DIRECTION[heading] || board.next[direction][body[0]] === body[1];
}

/** Returns whether moving in `direction` causes a collision, assuming no other snake moves. */
export function isFatalMove(
  state: VisibleState,
  { body, growth }: Snake,
  direction: Direction,
): boolean {
  const cell = state.board.next[direction][body[0]];
  const vacatingCount = growth === 0 && cell === body[body.length - 1] ? 1 : 0;
  return state.board.walls[cell] === 1 || state.occupied[cell] > vacatingCount;
}

/** If two heads enter the same food cell, neither snake eats. */
function isEating(state: VisibleState, head: Cell): boolean {
  return state.food.has(head) && state.occupied[head] === 1;
}
