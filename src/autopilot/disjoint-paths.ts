import { Board, Cell } from '../game/board';
import { Snake } from '../game/state';

/**
 * Returns a path from the head to `target`, last cell first, for which a vertex-disjoint path from
 * `target` to the tail exists. Neither crosses a `blocked` cell. Computed as a flow of 2 from
 * `target`, so such a pair is always found if it exists.
 */
export function findPathWithReturn(
  board: Board,
  { body }: Snake,
  target: Cell,
  blocked: Uint16Array,
): Cell[] | undefined {
  const [head, tail] = [body[0], body[body.length - 1]];
  const neighborTables = Object.values(board.next);
  /** Indexed by cell, for cells on a path: the next cell toward `target`. */
  const nextTowardTarget = new Uint16Array(board.walls.length);

  // Augmenting-path search. Entering a cell of the first path takes over that path's remainder, and
  // the search resumes from the end of the disconnected part. The extra iteration with `next ===
  // cell` follows a residual edge, which releases one more cell of the first path.
  const augmentFlow = (end: Cell): boolean => {
    const predecessors = new Uint16Array(nextTowardTarget.length);
    const enteredCells = new Uint16Array(nextTowardTarget.length);
    const queue = [target];
    predecessors[target] = target;
    for (let index = 0; index < queue.length && !predecessors[end]; index++) {
      const cell = queue[index];
      for (let directionIndex = 0; directionIndex <= neighborTables.length; directionIndex++) {
        const next =
          directionIndex < neighborTables.length ? neighborTables[directionIndex][cell] : cell;
        const resumeCell = nextTowardTarget[next] || next;
        const isBlocked = board.walls[next] || (blocked[next] && next !== head && next !== end);
        if (isBlocked || predecessors[resumeCell]) continue;
        predecessors[resumeCell] = cell;
        enteredCells[resumeCell] = next;
        queue.push(resumeCell);
      }
    }
    if (!predecessors[end]) return false;
    for (let current = end; current !== target; current = predecessors[current])
      nextTowardTarget[enteredCells[current]] = predecessors[current];
    return true;
  };

  if (!augmentFlow(head) || !augmentFlow(tail)) return undefined;
  const path: Cell[] = [];
  for (let current = head; current !== target; current = nextTowardTarget[current])
    path.push(nextTowardTarget[current]);
  return path.reverse();
}
