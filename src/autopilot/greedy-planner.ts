import { Board, Cell } from '../game/board';
import { OPPOSITE_DIRECTION } from '../game/direction';
import { nextRandomInt, createRandomState } from '../game/random';
import { Snake } from '../game/state';
import { searchBreadthFirst } from './breadth-first-search';
import { FoodRules, Planner } from './planner';
import { findPathWithReturn } from './disjoint-paths';
import { isPathSafe } from './safety';

/** Food cells tried per decision. Bounds its running time. */
const MAX_TARGETS = 4;
/**
 * A detour ends on one of this many nearest cells. A long detour takes the whole snake through a
 * narrow opening; a short one replans sooner, which matters on a nearly full board.
 */
const DETOUR_CANDIDATE_COUNTS = { gem: Infinity, apple: 20 };

/** Works on any board. Targets food in `tour` order, or else nearest first, by safe paths. */
export function createGreedyPlanner(foodRules: FoodRules, tour?: readonly Cell[]): Planner {
  const generator = createRandomState(0);
  return (state, snake, remainingPath) => {
    if (remainingPath.length > 0) return remainingPath;
    const { board, food } = state;
    const earliestEntrySteps = getEarliestEntrySteps(board, snake);
    const { cells, distances, getPathTo } = searchBreadthFirst(
      board,
      snake.body[0],
      earliestEntrySteps,
    );
    const findSafePrefix = (path: Cell[] | undefined): Cell[] | undefined => {
      if (!path) return undefined;
      // An apple can respawn on any free cell, so only a path among gems may continue past food.
      const prefixes =
        foodRules.food === 'gem'
          ? [truncateAtFood(path, food), path]
          : [truncateAtFood(path, food)];
      return prefixes.find((prefix) => isPathSafe(state, snake, foodRules, prefix));
    };

    const targets = (tour ?? cells).filter((cell) => distances[cell] > 0 && food.has(cell));
    for (const target of targets.slice(0, MAX_TARGETS)) {
      const path =
        findSafePrefix(getPathTo(target)) ??
        findSafePrefix(findPathWithReturn(board, snake, target, earliestEntrySteps));
      if (path) return path;
    }
    if (cells.length === 0) return [];

    // No food is safe, so wait for the body to move. A deterministic detour could loop forever.
    const detour = getPathTo(
      cells[
        nextRandomInt(generator, Math.min(DETOUR_CANDIDATE_COUNTS[foodRules.food], cells.length))
      ],
    );
    const moves = cells.filter((cell) => distances[cell] === 1).map(getPathTo);
    return findSafePrefix(detour) ?? moves.find(findSafePrefix) ?? moves[0];
  };
}

/** Indexed by cell: the earliest step at which the head can enter it, as the body vacates it. */
function getEarliestEntrySteps(board: Board, { body, heading, growth }: Snake): Uint16Array {
  const earliestEntrySteps = new Uint16Array(board.walls.length);
  body.forEach((cell, index) => (earliestEntrySteps[cell] ||= growth + body.length - index));
  // A snake that starts bent has a free cell behind it, but may not reverse.
  earliestEntrySteps[board.next[OPPOSITE_DIRECTION[heading]][body[0]]] ||= 2;
  return earliestEntrySteps;
}

function truncateAtFood(path: Cell[], food: ReadonlySet<Cell>): Cell[] {
  const foodIndex = path.findLastIndex((cell) => food.has(cell));
  return foodIndex > 0 ? path.slice(foodIndex) : path;
}
