import { Cell, getManhattanDistance, getOpenNeighbors } from '../game/board';
import { Direction, DIRECTIONS } from '../game/direction';
import { Skill } from '../game/modes';
import { isFatalMove, isReversal } from '../game/move';
import { VisibleState, isAlive, Snake } from '../game/state';
import {
  chooseTargetApple,
  findNearbyFood,
  getWrappedDistance,
  findWaitingCell,
} from './duel-apples';
import { countReachableCells } from './reachable-cells';
import { createMinimaxEvaluator } from './duel-search';
import { Pilot } from './pilot';

/** `easy` detects only traps with fewer cells than this, which is its intended weakness. */
const EASY_CELL_LIMIT = 12;

// Move costs, in units of one step of distance to the target.
const HEAD_ON_RISK_COST = 10_000;
const RIVAL_DISTANCE_WEIGHT = 0.01;
const TERRITORY_WEIGHT = 2;

/** Scores the `cell` that a move enters. */
type CellEvaluator = (cell: Cell) => number;

export function getOpponentPilot(skill: Skill): Pilot {
  return { easy: chooseEasyMove, normal: chooseNormalMove, hard: chooseHardMove }[skill];
}

/** Also used in arenas. Priorities: free space, no head-on collision, then the nearest food. */
export function chooseEasyMove(state: VisibleState, snake: Snake): Direction {
  const { board } = state;
  const getCost: CellEvaluator = (cell) => {
    const distances = findNearbyFood(state, cell).map((foodCell) =>
      getManhattanDistance(board, cell, foodCell),
    );
    const foodDistance = Math.min(board.walls.length, ...distances);
    return foodDistance + (isStalemate(state) ? 0 : getHeadOnCost(state, snake, cell));
  };
  return selectMove(state, snake, getCost, (cell) =>
    countReachableCells(state, cell, EASY_CELL_LIMIT),
  );
}

/** Concedes an apple that the rival is closer to and repositions. Ignores the rival's replies. */
function chooseNormalMove(state: VisibleState, snake: Snake): Direction {
  const { board } = state;
  const rival = state.snakes[1 - snake.id];
  const goal = chooseTargetApple(state, snake, rival) ?? findWaitingCell(state, rival);
  const acceptsHeadOn = isStalemate(state) && snake.body.length < rival.body.length;
  const getCost: CellEvaluator = (cell) =>
    getWrappedDistance(board, cell, goal) +
    RIVAL_DISTANCE_WEIGHT * getManhattanDistance(board, cell, rival.body[0]) +
    (acceptsHeadOn ? 0 : getHeadOnCost(state, snake, cell));
  return selectMove(state, snake, getCost, createSpaceEvaluator(state, snake));
}

/** Targets the same apples as `chooseNormalMove`, and uses minimax to compete for territory. */
function chooseHardMove(state: VisibleState, snake: Snake): Direction {
  const rival = state.snakes[1 - snake.id];
  const apple = chooseTargetApple(state, snake, rival);
  const evaluateMove = createMinimaxEvaluator(state, snake, rival);
  const getCost: CellEvaluator = (cell) =>
    (apple ? getWrappedDistance(state.board, cell, apple) : 0) -
    TERRITORY_WEIGHT * evaluateMove(cell);
  return selectMove(state, snake, getCost, createSpaceEvaluator(state, snake));
}

/** Selects the move with the highest `countSpace`, then the lowest `getCost`, then no turn. */
function selectMove(
  state: VisibleState,
  snake: Snake,
  getCost: CellEvaluator,
  countSpace: CellEvaluator,
): Direction {
  const { board } = state;
  const moves = DIRECTIONS.filter(
    (direction) => !isReversal(board, snake, direction) && !isFatalMove(state, snake, direction),
  ).map((direction) => {
    const cell = board.next[direction][snake.body[0]];
    return { direction, cell, cost: getCost(cell), turnCount: Number(direction !== snake.heading) };
  });
  moves.sort((a, b) => a.cost - b.cost || a.turnCount - b.turnCount);
  let best = { direction: snake.heading, reachableCount: 0 };
  for (const { direction, cell } of moves) {
    const reachableCount = countSpace(cell);
    if (reachableCount === Infinity) return direction;
    if (reachableCount > best.reachableCount) best = { direction, reachableCount };
  }
  return best.direction;
}

/** Counts without a limit: only a region that connects to the tail is known to be safe. */
function createSpaceEvaluator(state: VisibleState, { body }: Snake): CellEvaluator {
  return (cell) => countReachableCells(state, cell, Infinity, body.at(-1));
}

function getHeadOnCost({ board, snakes }: VisibleState, { id }: Snake, cell: Cell): number {
  const canEnter = (rival: Snake): boolean =>
    rival.id !== id && isAlive(rival) && getOpenNeighbors(board, rival.body[0]).includes(cell);
  return snakes.some(canEnter) ? HEAD_ON_RISK_COST : 0;
}

/** Two snakes that both avoid head-on collisions could circle one apple forever. */
function isStalemate({ board, steps, lastFoodStep }: VisibleState): boolean {
  return steps - lastFoodStep >= 2 * (board.width + board.height);
}
