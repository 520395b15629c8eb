import { Board, Cell, getCellX } from './board';
import { Direction, DIRECTIONS, OPPOSITE_DIRECTION } from './direction';
import { START_LENGTH, StartPosition, Terrain } from './level';

/** The open cells ahead of a new snake, where the board allows that many. */
const MAX_CLEARANCE_CELLS = 7;
/** A clearance is usable if it leaves this many positions per open cell. */
const MIN_POSITION_DENSITY = 0.1;
/** Bounds the search for a duel's pair, whose cost is quadratic in this. */
const DUEL_SAMPLE_COUNT = 32;

type OpenArea = Pick<Terrain, 'board' | 'foodSpawnCells'>;

export interface SpawnPosition extends StartPosition {
  /** The cells straight ahead. Every position on one board has the same number. */
  readonly cellsAhead: readonly Cell[];
}

const spawnPositionCache = new WeakMap<Board, readonly SpawnPosition[]>();
const fairPairCache = new WeakMap<Board, readonly StartPosition[] | undefined>();

/** Returns the straight positions with the most clearance that the walls allow. May be empty. */
export function listSpawnPositions(area: OpenArea): readonly SpawnPosition[] {
  return spawnPositionCache.getOrInsertComputed(area.board, () => computeSpawnPositions(area));
}

/**
 * Returns two distant positions from which each snake reaches about half of `foodSpawnCells` first,
 * or undefined if the board has no space for two snakes.
 */
export function findFairPair(area: OpenArea): readonly StartPosition[] | undefined {
  return fairPairCache.getOrInsertComputed(area.board, () => computeFairPair(area));
}

function computeSpawnPositions({ board, foodSpawnCells }: OpenArea): SpawnPosition[] {
  const isOpen = new Uint8Array(board.walls.length);
  for (const cell of foodSpawnCells) isOpen[cell] = 1;
  const traceLine = (start: Cell, direction: Direction, length: number): Cell[] => {
    const cells = [start];
    while (cells.length < length) cells.push(board.next[direction][cells[cells.length - 1]]);
    return cells;
  };
  const listPositions = (
    clearance: number,
    getHeadings: (head: Cell) => readonly Direction[],
  ): SpawnPosition[] =>
    foodSpawnCells
      .flatMap((head) =>
        getHeadings(head).map((heading) => ({
          heading,
          body: traceLine(head, OPPOSITE_DIRECTION[heading], START_LENGTH),
          cellsAhead: traceLine(head, heading, clearance + 1).slice(1),
        })),
      )
      .filter(
        ({ body, cellsAhead }) =>
          body.every((cell, index) => isOpen[cell] && body.indexOf(cell) === index) &&
          cellsAhead.every((cell) => isOpen[cell]),
      );
  const getInwardHeading = (head: Cell): Direction[] => [
    getCellX(board, head) < board.width / 2 ? 'right' : 'left',
  ];

  let positions: SpawnPosition[] = [];
  for (
    let clearance = Math.min(MAX_CLEARANCE_CELLS, board.width >> 1);
    clearance > 0;
    clearance--
  ) {
    for (const getHeadings of [getInwardHeading, () => DIRECTIONS]) {
      positions = listPositions(clearance, getHeadings);
      if (positions.length >= MIN_POSITION_DENSITY * foodSpawnCells.length) return positions;
    }
  }
  return positions;
}

function computeFairPair(area: OpenArea): StartPosition[] | undefined {
  const positions = listSpawnPositions(area);
  const stride = Math.ceil(positions.length / DUEL_SAMPLE_COUNT);
  const samples = positions
    .filter((_, index) => index % stride === 0)
    .map((position) => ({
      position,
      cells: [...position.body, ...position.cellsAhead],
      distances: computeDistances(area.board, position),
    }));
  const pairs = samples.flatMap((first, index) =>
    samples
      .slice(index + 1)
      .filter((second) => !second.cells.some((cell) => first.cells.includes(cell)))
      .map((second) => ({ first, second, distance: first.distances[second.cells[0]] })),
  );
  const minDistance = Math.max(...pairs.map(({ distance }) => distance)) / 2;
  let best: { imbalance: number; starts: StartPosition[] } | undefined;
  for (const { first, second, distance } of pairs) {
    if (distance < minDistance) continue;
    let lead = 0;
    for (const cell of area.foodSpawnCells)
      lead += Math.sign(first.distances[cell] - second.distances[cell]);
    if (!best || Math.abs(lead) < best.imbalance)
      best = { imbalance: Math.abs(lead), starts: [first.position, second.position] };
  }
  return best?.starts;
}

/** Breadth-first search. Returns the path length from the head to each reachable cell, plus 1. */
function computeDistances({ walls, next }: Board, { body: [head] }: StartPosition): Uint16Array {
  const distances = new Uint16Array(walls.length);
  const neighborTables = Object.values(next);
  const queue = [head];
  distances[head] = 1;
  for (const cell of queue) {
    for (const neighbors of neighborTables) {
      const neighbor = neighbors[cell];
      if (walls[neighbor] || distances[neighbor]) continue;
      distances[neighbor] = distances[cell] + 1;
      queue.push(neighbor);
    }
  }
  return distances;
}
