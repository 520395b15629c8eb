import { Board, Cell, getCellAt, getCellX, getCellY } from '../game/board';
import { VisibleState, Snake } from '../game/state';

/** An apple is still contested if the rival is at most this many steps closer to it. */
const RACE_MARGIN_STEPS = 2;

/**
 * Returns a subset of `food` that includes the item nearest to `from`. When food is dense, scanning
 * a growing radius is faster than iterating over all of it.
 */
export function findNearbyFood({ board, food }: VisibleState, from: Cell): Cell[] {
  const [x, y] = [getCellX(board, from), getCellY(board, from)];
  for (let radius = 1; (2 * radius) ** 2 < food.size; radius *= 2) {
    const nearbyFood: Cell[] = [];
    for (let dy = -radius; dy <= radius; dy++) {
      const halfWidth = radius - Math.abs(dy);
      const maxX = Math.min(x + halfWidth, board.width - 1);
      for (let column = Math.max(x - halfWidth, 0); column <= maxX; column++) {
        const cell = getCellAt(board, column, y + dy);
        if (food.has(cell)) nearbyFood.push(cell);
      }
    }
    if (nearbyFood.length > 0) return nearbyFood;
  }
  return [...food];
}

/**
 * Returns the nearest apple that `snake` may reach before `rival`. If nothing was eaten for `width
 * + height` steps, every apple qualifies.
 */
export function chooseTargetApple(
  state: VisibleState,
  snake: Snake,
  rival: Snake,
): Cell | undefined {
  const { board, steps, lastFoodStep } = state;
  const getDistance = ({ body }: Snake, apple: Cell): number =>
    getWrappedDistance(board, body[0], apple);
  const isRivalIdle = steps - lastFoodStep > board.width + board.height;
  return findNearbyFood(state, snake.body[0])
    .filter(
      (apple) =>
        isRivalIdle || getDistance(snake, apple) <= getDistance(rival, apple) + RACE_MARGIN_STEPS,
    )
    .sort((a, b) => getDistance(snake, a) - getDistance(snake, b))[0];
}

/**
 * Returns a cell between the rival's apple and the center, from which the next apple is likely to
 * be closer than it is for the rival.
 */
export function findWaitingCell(state: VisibleState, { body: [head] }: Snake): Cell {
  const { board } = state;
  const [apple = head] = findNearbyFood(state, head);
  const shiftToCenter = (coordinate: number, sideLength: number): number =>
    Math.floor((coordinate + sideLength) / 3);
  return getCellAt(
    board,
    shiftToCenter(getCellX(board, apple), board.width),
    shiftToCenter(getCellY(board, apple), board.height),
  );
}

/** Manhattan distance, across the edges if `board.wrap` makes that shorter. Ignores snakes. */
export function getWrappedDistance(board: Board, from: Cell, to: Cell): number {
  const dx = Math.abs(getCellX(board, from) - getCellX(board, to));
  const dy = Math.abs(getCellY(board, from) - getCellY(board, to));
  if (!board.wrap) return dx + dy;
  return Math.min(dx, board.width - dx) + Math.min(dy, board.height - dy);
}
