import { Cell } from '../game/board';
import { VisibleState, Snake } from '../game/state';
import { searchBreadthFirst } from './breadth-first-search';
import { FoodRules } from './planner';

const BLOCKED = 0xffff;

/**
 * Returns whether `path`, last cell first, wins the round or ends where free cells connect to the
 * tail. Cells that the body has yet to vacate count as blocked, because new apples could delay it.
 */
export function isPathSafe(
  state: VisibleState,
  snake: Snake,
  foodRules: FoodRules,
  path: readonly Cell[],
): boolean {
  const { board, food, occupied } = state;
  let { growth } = snake;
  let eatenCount = 0;
  /** Number of current body cells that are not yet vacated. */
  let remainingSegmentCount = snake.body.length;
  for (const cell of path.toReversed()) {
    if (food.has(cell)) [eatenCount, growth] = [eatenCount + 1, growth + foodRules.growth];
    if (growth > 0) growth--;
    else remainingSegmentCount--;
    if (occupied[cell] && snake.body.indexOf(cell) < remainingSegmentCount) return false;
  }
  if (foodRules.food === 'gem' && eatenCount === food.size) return true;

  const body = path.concat(snake.body).slice(0, path.length + remainingSegmentCount);
  const tail = body[body.length - 1];
  const earliestEntrySteps = new Uint16Array(board.walls.length);
  for (const cell of body) earliestEntrySteps[cell] = BLOCKED;
  earliestEntrySteps[tail] = growth + 1;
  return searchBreadthFirst(board, body[0], earliestEntrySteps, tail).distances[tail] > 0;
}
