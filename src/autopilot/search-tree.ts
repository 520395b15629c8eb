import { Cell } from '../game/board';
import { BORDER_PIVOT, Lanes } from './lanes';

/** A head position on a candidate path. */
export interface SearchNode {
  readonly cell: Cell;
  /** The current head has time 0, the next segment -1, and so on. */
  readonly time: number;
  readonly parent?: SearchNode;
  /** Skip pointer to an earlier node on the same path, for logarithmic ancestor lookup. */
  readonly skipAncestor?: SearchNode;
  /** The previously added node with the same `cell`, on any path. */
  readonly previousNodeAtCell?: SearchNode;
  /** The last time at which this path, or the body before it, touched the border. */
  readonly lastBorderTime: number;
}

const UNVISITED_TIME = -30_000;

/**
 * Records when the snake occupies each cell: its current body, then any candidate path. In the
 * methods, `tailTime` is the time of the oldest segment that is still on the board.
 */
export class SearchTree {
  /** Indexed by cell: the time at which the current body entered it. */
  private readonly entryTimes: Int16Array;
  private readonly lastNodeByCell: (SearchNode | undefined)[];
  private bodyLastBorderTime = UNVISITED_TIME;

  constructor(private readonly lanes: Lanes) {
    this.entryTimes = new Int16Array(lanes.withinBlockExits.length);
    this.lastNodeByCell = Array(lanes.withinBlockExits.length);
  }

  reset(body: readonly Cell[]): void {
    this.entryTimes.fill(UNVISITED_TIME);
    this.lastNodeByCell.fill(undefined);
    this.bodyLastBorderTime = UNVISITED_TIME;
    for (let index = body.length - 1; index >= 0; index--) {
      this.entryTimes[body[index]] = -index;
      if (this.lanes.cornerPivots[body[index]] === BORDER_PIVOT) this.bodyLastBorderTime = -index;
    }
  }

  /** Omit `parent` for the root, which is the current head. */
  addSearchNode(cell: Cell, parent?: SearchNode): SearchNode {
    const time = parent ? parent.time + 1 : 0;
    const lastBorderTime =
      this.lanes.cornerPivots[cell] === BORDER_PIVOT
        ? time
        : (parent?.lastBorderTime ?? this.bodyLastBorderTime);
    // As in a Fenwick tree, skip to `time` with its lowest set bit cleared.
    const skipAncestor = parent && findAncestorAt(time & (time - 1), parent);
    const previousNodeAtCell = this.lastNodeByCell[cell];
    return (this.lastNodeByCell[cell] = {
      cell,
      time,
      parent,
      skipAncestor,
      previousNodeAtCell,
      lastBorderTime,
    });
  }

  /** Returns the number of steps for which the current body still covers `cell`, or 0. */
  getRemainingSteps(cell: Cell, tailTime: number): number {
    return Math.max(0, this.entryTimes[cell] - tailTime + 1);
  }

  /**
   * Allows `exit` only if the other exit is blocked, or the body does not touch the pivot that
   * `exit` leads to. This preserves the invariant that the body lies on a Hamiltonian cycle.
   */
  isExitAllowed(head: SearchNode, exit: Cell, tailTime: number): boolean {
    const { board, withinBlockExits, crossBlockExits, centerPivots, cornerPivots } = this.lanes;
    if (board.walls[exit]) return false;
    const staysInBlock = exit === withinBlockExits[head.cell];
    const otherExit = staysInBlock ? crossBlockExits[head.cell] : withinBlockExits[head.cell];
    if (board.walls[otherExit] || this.coversCell(head, otherExit, tailTime)) return true;
    return !this.touchesPivot(
      head,
      staysInBlock ? cornerPivots[exit] : centerPivots[exit],
      tailTime,
    );
  }

  private touchesPivot(head: SearchNode, pivot: Cell, tailTime: number): boolean {
    if (pivot === BORDER_PIVOT) return head.lastBorderTime >= tailTime;
    const below = this.lanes.board.next.down[pivot];
    return (
      this.coversCell(head, pivot, tailTime) ||
      this.coversCell(head, pivot + 1, tailTime) ||
      this.coversCell(head, below, tailTime) ||
      this.coversCell(head, below + 1, tailTime)
    );
  }

  private coversCell(head: SearchNode, cell: Cell, tailTime: number): boolean {
    if (this.entryTimes[cell] >= tailTime) return true;
    for (let node = this.lastNodeByCell[cell]; node; node = node.previousNodeAtCell) {
      if (node.time >= tailTime && findAncestorAt(node.time, head) === node) return true;
    }
    return false;
  }
}

/** Returns the ancestor of `node` at `time`, or `node` itself if `time` is not earlier. */
function findAncestorAt(time: number, node: SearchNode): SearchNode {
  while (node.parent && node.time > time) {
    node = node.skipAncestor && node.skipAncestor.time >= time ? node.skipAncestor : node.parent;
  }
  return node;
}
