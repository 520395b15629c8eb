import { Board, Cell } from '../game/board';

export interface SearchResult {
  /** The reached cells, nearest first, excluding `start`. */
  readonly cells: readonly Cell[];
  /** Indexed by cell: the distance from `start`. 0 for `start` and for unreached cells. */
  readonly distances: Uint16Array;
  /** Returns a shortest path to a reached `cell`, last cell first, excluding `start`. */
  getPathTo(cell: Cell): Cell[];
}

/** Stops at `goal`, if given. A cell is not entered before step `earliestEntrySteps[cell]`. */
export function searchBreadthFirst(
  board: Board,
  start: Cell,
  earliestEntrySteps: Uint16Array,
  goal?: Cell,
): SearchResult {
  const { walls } = board;
  const neighborTables = Object.values(board.next);
  const distances = new Uint16Array(walls.length);
  const predecessors = new Uint16Array(walls.length);
  const queue = [start];
  predecessors[start] = start;
  for (let index = 0; index < queue.length && queue[index] !== goal; index++) {
    const cell = queue[index];
    for (let directionIndex = 0; directionIndex < neighborTables.length; directionIndex++) {
      const next = neighborTables[directionIndex][cell];
      if (walls[next] || predecessors[next] || earliestEntrySteps[next] > distances[cell] + 1)
        continue;
      predecessors[next] = cell;
      distances[next] = distances[cell] + 1;
      queue.push(next);
    }
  }
  const getPathTo = (cell: Cell): Cell[] => {
    const path: Cell[] = [];
    for (let current = cell; current !== start; current = predecessors[current]) path.push(current);
    return path;
  };
  return { cells: queue.slice(1), distances, getPathTo };
}
