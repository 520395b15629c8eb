import { Board, Cell, getManhattanDistance } from '../game/board';
import { VisibleState, Snake } from '../game/state';
import { Lanes } from './lanes';
import { Planner } from './planner';
import { SearchNode, SearchTree } from './search-tree';

interface Route {
  readonly cell: Cell;
  readonly parent?: SearchNode;
  readonly cost: number;
  /**
   * Bit mask of the `ALWAYS_*` policies that the route has followed at every choice. Such a route
   * follows the body into pockets that cheaper routes skip, and is never pruned.
   */
  readonly policies: number;
}

const ALWAYS_WITHIN_BLOCK = 1;
const ALWAYS_CROSS_BLOCK = 2;

/** Base cost of a step. The side costs below keep the free space connected. */
const STEP_COST = 4;
const OPEN_SIDE_COST = 6;
/** Discount for a side covered by the neck. It falls linearly to about 0 at the tail. */
const COVERED_SIDE_DISCOUNT = 14;

/** Number of replans along a path between opposite corners. */
const REPLANS_PER_CROSSING = 12;

export function createLanePlanner(lanes: Lanes): Planner {
  const tree = new SearchTree(lanes);
  const replanIntervalSteps = Math.ceil(
    (lanes.board.width + lanes.board.height) / REPLANS_PER_CROSSING,
  );
  let stepCount = 0;
  return (state, snake, remainingPath) => {
    const findPath = (tailMoves: boolean): Cell[] | undefined =>
      searchLanes(lanes, tree, state, snake, tailMoves);
    // With `tailMoves` false, a route that follows one policy visits every free cell.
    if (remainingPath.length === 0) return findPath(true) ?? findPath(false) ?? [];
    // The search is not exhaustive, so replanning often finds a shorter path.
    const newPath = ++stepCount % replanIntervalSteps === 0 ? findPath(true) : undefined;
    return newPath && newPath.length <= remainingPath.length ? newPath : remainingPath;
  };
}

/** A* to any food, by the exits that `tree` allows. Returns the path, last cell first. */
function searchLanes(
  lanes: Lanes,
  tree: SearchTree,
  { board, food }: VisibleState,
  { body, growth }: Snake,
  tailMoves: boolean,
): Cell[] | undefined {
  const freeCellCount = board.width * board.height - body.length;
  const visited = new Uint8Array(board.walls.length);
  const targets = [...food];
  const getFoodDistance = (cell: Cell): number =>
    targets.reduce(
      (minDistance, target) => Math.min(minDistance, getManhattanDistance(board, cell, target)),
      Infinity,
    );
  const getTailTime = (head: SearchNode, exit: Cell): number =>
    1 - body.length + (tailMoves ? Math.max(0, head.time + (food.has(exit) ? 0 : 1) - growth) : 0);

  // Bucket queue indexed by estimated cost, which never decreases along a route.
  const queue: Route[][] = [
    [{ cell: body[0], cost: 0, policies: ALWAYS_WITHIN_BLOCK | ALWAYS_CROSS_BLOCK }],
  ];
  const extendRoute = (route: Route, head: SearchNode, cell: Cell, policies: number): void => {
    const tailTime = getTailTime(head, cell);
    const cost =
      route.cost + STEP_COST + getExposureCost(board, tree, head.cell, cell, tailTime, body.length);
    const next = { cell, parent: head, cost, policies: route.policies & policies };
    (queue[cost + STEP_COST * getFoodDistance(cell)] ??= []).push(next);
  };

  tree.reset(body);
  for (let estimate = 0; estimate < queue.length; estimate++) {
    for (let route; (route = queue[estimate]?.pop());) {
      const { cell, parent, policies } = route;
      if (visited[cell] && !policies) continue;
      visited[cell] = 1;
      const head = tree.addSearchNode(cell, parent);
      if (food.has(cell)) return reconstructPath(head);
      if (policies && head.time > freeCellCount) continue;

      const withinBlockExit = lanes.withinBlockExits[cell];
      const crossBlockExit = lanes.crossBlockExits[cell];
      const canStayInBlock = tree.isExitAllowed(
        head,
        withinBlockExit,
        getTailTime(head, withinBlockExit),
      );
      const canCrossBlock = tree.isExitAllowed(
        head,
        crossBlockExit,
        getTailTime(head, crossBlockExit),
      );
      if (canStayInBlock)
        extendRoute(route, head, withinBlockExit, canCrossBlock ? ALWAYS_WITHIN_BLOCK : policies);
      if (canCrossBlock)
        extendRoute(route, head, crossBlockExit, canStayInBlock ? ALWAYS_CROSS_BLOCK : policies);
    }
  }
  return undefined;
}

/** Penalizes a step for leaving the border and the body segments that will remain longest. */
function getExposureCost(
  board: Board,
  tree: SearchTree,
  from: Cell,
  to: Cell,
  tailTime: number,
  length: number,
): number {
  const forwardOffset = to - from;
  const sideOffset = Math.abs(forwardOffset) === 1 ? board.width + 2 : 1;
  const getSideCost = (cell: Cell): number => {
    if (board.walls[cell]) return 0;
    const remainingSteps = tree.getRemainingSteps(cell, tailTime);
    return remainingSteps ? (-COVERED_SIDE_DISCOUNT * remainingSteps) / length : OPEN_SIDE_COST;
  };
  const totalCost =
    getSideCost(to + forwardOffset) + getSideCost(to + sideOffset) + getSideCost(to - sideOffset);
  return Math.max(0, Math.round(totalCost));
}

function reconstructPath(lastNode: SearchNode): Cell[] {
  const cells: Cell[] = [];
  for (let node = lastNode; node.parent; node = node.parent) cells.push(node.cell);
  return cells;
}
