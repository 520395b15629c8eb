import { Board, Cell } from '../game/board';
import { VisibleState, Snake } from '../game/state';
import { getWrappedDistance } from './duel-apples';
import { MAX_CELLS } from './reachable-cells';

/** Upper bound on the cells evaluated per decision. Determines the search depth. */
const MAX_EVALUATED_CELLS = 80_000;
/** 3 moves for the snake times 3 replies for the rival. */
const BRANCHING_FACTOR = 9;
/** Heads farther apart than this cannot block each other soon, so depth 1 is enough. */
const DEEP_SEARCH_DISTANCE = 4;
/** Score for winning the round. Controlling the whole board scores 1. */
const WIN_SCORE = 100;
const BLOCKED = 0xffff;

// Scratch buffers. Searches are synchronous, so all games share them.
/** Indexed by cell: the earliest step, relative to now, at which a head can enter it. */
const earliestEntrySteps = new Uint16Array(MAX_CELLS);
const fillEntrySteps = new Uint16Array(MAX_CELLS);
const queue = new Uint16Array(MAX_CELLS);

/**
 * Returns a function that scores moving the head of `snake` to `cell`, by the territory it controls
 * after the best replies of `rival`. Minimax with alpha-beta pruning.
 */
export function createMinimaxEvaluator(
  { board }: VisibleState,
  snake: Snake,
  rival: Snake,
): (cell: Cell) => number {
  const { walls, next } = board;
  const neighborTables = Object.values(next);
  const depth =
    getWrappedDistance(board, snake.body[0], rival.body[0]) > DEEP_SEARCH_DISTANCE
      ? 1
      : getMaxDepth(board);
  // The longer snake wins at the step limit, so for it a draw costs half a win.
  const headOnScore = snake.body.length > rival.body.length ? -WIN_SCORE / 2 : 0;
  for (let cell = 0; cell < walls.length; cell++) earliestEntrySteps[cell] = walls[cell] * BLOCKED;
  snake.body.forEach((cell, index) => (earliestEntrySteps[cell] = snake.body.length - index));
  // Add 1, because the rival's tail stays for one more step if it eats.
  rival.body.forEach((cell, index) => (earliestEntrySteps[cell] = rival.body.length - index + 1));

  function maximizeScore(
    ownHead: Cell,
    rivalHead: Cell,
    step: number,
    alpha: number,
    beta: number,
  ): number {
    if (step > depth) return evaluateTerritory(board, ownHead, rivalHead, step);
    let maxScore = Math.max(alpha, step - WIN_SCORE);
    for (const neighbors of neighborTables) {
      if (maxScore >= beta || earliestEntrySteps[neighbors[ownHead]] > step) continue;
      maxScore = Math.max(
        maxScore,
        minimizeScore(neighbors[ownHead], rivalHead, step, maxScore, beta),
      );
    }
    return maxScore;
  }

  function minimizeScore(
    ownHead: Cell,
    rivalHead: Cell,
    step: number,
    alpha: number,
    beta: number,
  ): number {
    let minScore = Math.min(beta, WIN_SCORE - step);
    for (const neighbors of neighborTables) {
      const reply = neighbors[rivalHead];
      if (minScore <= alpha || earliestEntrySteps[reply] > step) continue;
      const savedOwnEntryStep = earliestEntrySteps[ownHead];
      const savedReplyEntryStep = earliestEntrySteps[reply];
      earliestEntrySteps[ownHead] = step + snake.body.length;
      earliestEntrySteps[reply] = step + rival.body.length;
      const score =
        reply === ownHead ? headOnScore : maximizeScore(ownHead, reply, step + 1, alpha, minScore);
      earliestEntrySteps[ownHead] = savedOwnEntryStep;
      earliestEntrySteps[reply] = savedReplyEntryStep;
      minScore = Math.min(minScore, score);
    }
    return minScore;
  }

  return (cell) => minimizeScore(cell, rival.body[0], 1, -WIN_SCORE, WIN_SCORE);
}

function getMaxDepth({ walls }: Board): number {
  return Math.floor(Math.log(MAX_EVALUATED_CELLS / walls.length) / Math.log(BRANCHING_FACTOR));
}

/**
 * Voronoi heuristic in [-1, 1]: the cells that `ownHead` reaches first, minus those that
 * `rivalHead` reaches first or at the same step, as a fraction of all reached cells.
 */
function evaluateTerritory(board: Board, ownHead: Cell, rivalHead: Cell, step: number): number {
  const { right, down, left, up } = board.next;
  fillEntrySteps.set(earliestEntrySteps);
  queue[0] = rivalHead;
  queue[1] = ownHead;
  let claimedCount = 2;
  let cellAdvantage = 0;
  // `queue` alternates between the rival's frontier and the snake's. The current one ends at
  // `frontierEnd`.
  for (let index = 0, frontierEnd = 1, sign = -1; index < claimedCount; sign = -sign) {
    const previousCount = claimedCount;
    for (; index < frontierEnd; index++) {
      const cell = queue[index];
      if (fillEntrySteps[right[cell]] <= step) claimCell(right[cell], claimedCount++);
      if (fillEntrySteps[down[cell]] <= step) claimCell(down[cell], claimedCount++);
      if (fillEntrySteps[left[cell]] <= step) claimCell(left[cell], claimedCount++);
      if (fillEntrySteps[up[cell]] <= step) claimCell(up[cell], claimedCount++);
    }
    cellAdvantage += sign * (claimedCount - previousCount);
    frontierEnd = previousCount;
    if (sign > 0) step++;
  }
  return cellAdvantage / claimedCount;
}

function claimCell(cell: Cell, queueIndex: number): void {
  fillEntrySteps[cell] = BLOCKED;
  queue[queueIndex] = cell;
}
