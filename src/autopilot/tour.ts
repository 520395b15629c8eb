import { Board, Cell } from '../game/board';
import { nextRandomInt, createRandomState } from '../game/random';
import { searchBreadthFirst } from './breadth-first-search';

/** Planning time is quadratic in the gem count. */
export const MAX_TOUR_GEMS = 100;

const SWEEP_COUNT = 50;

/** Orders `gems` for a short path from `head`. Yields after each search and each sweep. */
export function* planTour(board: Board, head: Cell, gems: Cell[]): Generator<void, Cell[]> {
  const stops = [head, ...gems];
  const earliestEntrySteps = new Uint16Array(board.walls.length);
  const distances: number[][] = [];
  for (const stop of stops) {
    const { distances: cellDistances } = searchBreadthFirst(board, stop, earliestEntrySteps);
    // The path may end anywhere, so append a dummy final stop at distance 0 from all others.
    distances.push([...stops.map((other) => cellDistances[other]), 0]);
    yield;
  }
  const order = yield* annealOrder(distances);
  return order.slice(1, -1).map((stop) => stops[stop]);
}

/**
 * Simulated annealing with 2-opt moves: reverses a segment if that shortens the path, or lengthens
 * it within a decreasing tolerance, to escape local minima. The first and last stops are fixed.
 */
function* annealOrder(distances: readonly number[][]): Generator<void, number[]> {
  const generator = createRandomState(0);
  const order = [...distances[0].keys()];
  const getDistance = (from: number, to: number): number => distances[order[from]][order[to]];
  const lastIndex = order.length - 1;
  let length = distances.reduce((sum, row, stop) => sum + row[stop + 1], 0);
  let best = { length, order: [...order] };
  for (let sweep = SWEEP_COUNT; sweep > 0; sweep--) {
    // Decreases from about the mean edge length to almost 0.
    const tolerance = (best.length / lastIndex) * (sweep / SWEEP_COUNT);
    for (let first = 1; first < lastIndex; first++) {
      for (let last = first + 1; last < lastIndex; last++) {
        const removedLength = getDistance(first - 1, first) + getDistance(last, last + 1);
        const lengthDelta =
          getDistance(first - 1, last) + getDistance(first, last + 1) - removedLength;
        if (lengthDelta > tolerance || lengthDelta > nextRandomInt(generator, tolerance)) continue;
        for (let a = first, b = last; a < b; a++, b--) [order[a], order[b]] = [order[b], order[a]];
        length += lengthDelta;
        if (length < best.length) best = { length, order: [...order] };
      }
    }
    yield;
  }
  return best.order;
}
