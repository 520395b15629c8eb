import { Direction, DIRECTIONS } from './direction';

export interface Size {
  readonly width: number;
  readonly height: number;
}

/**
 * Row-major index into the board, including its one-cell border, which a crashed head can enter.
 */
export type Cell = number;

export interface Board extends Size {
  readonly wrap: boolean;
  /** Indexed by cell: 1 for a wall or the border, otherwise 0. */
  readonly walls: Uint8Array;
  /** Wall cells, excluding the border. */
  readonly innerWalls: readonly Cell[];
  /** `next[direction][cell]` is the adjacent cell, with `wrap` applied. */
  readonly next: Readonly<Record<Direction, Uint16Array>>;
}

export function getCellAt({ width }: Size, x: number, y: number): Cell {
  return (y + 1) * (width + 2) + x + 1;
}

export function getCellX({ width }: Size, cell: Cell): number {
  return (cell % (width + 2)) - 1;
}

export function getCellY({ width }: Size, cell: Cell): number {
  return Math.floor(cell / (width + 2)) - 1;
}

/** Ignores walls and wrapping. */
export function getManhattanDistance(size: Size, from: Cell, to: Cell): number {
  return (
    Math.abs(getCellX(size, from) - getCellX(size, to)) +
    Math.abs(getCellY(size, from) - getCellY(size, to))
  );
}

export function getDirectionTo(board: Board, from: Cell, to: Cell): Direction | undefined {
  if (board.next.right[from] === to) return 'right';
  if (board.next.left[from] === to) return 'left';
  if (board.next.down[from] === to) return 'down';
  return board.next.up[from] === to ? 'up' : undefined;
}

/** All `rows` must have the same length. `#` marks a wall. */
export function createBoard(rows: readonly string[], wrap: boolean): Board {
  const size = { width: rows[0].length, height: rows.length };
  const { width, height } = size;
  const cellCount = (width + 2) * (height + 2);
  const walls = new Uint8Array(cellCount).fill(1);
  const [right, down, left, up] = DIRECTIONS.map(() => new Uint16Array(cellCount));
  const innerWalls: Cell[] = [];
  const stride = width + 2;
  for (let y = 0; y < height; y++) {
    for (let x = 0, cell = getCellAt(size, 0, y); x < width; x++, cell++) {
      if (rows[y][x] === '#') innerWalls.push(cell);
      else walls[cell] = 0;
      right[cell] = wrap && x === width - 1 ? getCellAt(size, 0, y) : cell + 1;
      left[cell] = wrap && x === 0 ? getCellAt(size, width - 1, y) : cell - 1;
      down[cell] = wrap && y === height - 1 ? getCellAt(size, x, 0) : cell + stride;
      up[cell] = wrap && y === 0 ? getCellAt(size, x, height - 1) : cell - stride;
    }
  }
  return { width, height, wrap, walls, innerWalls, next: { right, down, left, up } };
}

/** Returns the distinct non-wall cells adjacent to `cell`. */
export function getOpenNeighbors(board: Board, cell: Cell): Cell[] {
  const neighbors: Cell[] = [];
  for (const direction of DIRECTIONS) {
    const neighbor = board.next[direction][cell];
    if (!board.walls[neighbor] && neighbor !== cell && !neighbors.includes(neighbor))
      neighbors.push(neighbor);
  }
  return neighbors;
}

/** Flood fill. Returns a mask indexed by cell: 1 if reachable from `start`. Ignores snakes. */
export function findReachableCells({ walls, next }: Board, start: Cell): Uint8Array {
  const neighborTables = Object.values(next);
  const reached = new Uint8Array(walls.length);
  const stack = [start];
  reached[start] = 1;
  for (let cell; (cell = stack.pop());) {
    for (let directionIndex = 0; directionIndex < neighborTables.length; directionIndex++) {
      const neighbor = neighborTables[directionIndex][cell];
      if (walls[neighbor] || reached[neighbor]) continue;
      reached[neighbor] = 1;
      stack.push(neighbor);
    }
  }
  return reached;
}

/** Returns the cells reachable from `start`, excluding dead ends, in row-major order. */
export function findFoodSpawnCells(board: Board, start: Cell): Cell[] {
  const { right, down, left, up } = board.next;
  const isOpen = findReachableCells(board, start);
  // On a wrapping axis of length 1 or 2, `forward` and `backward` are the same cell.
  const countAxisNeighbors = (cell: Cell, forward: Cell, backward: Cell): number =>
    forward === backward
      ? Number(forward !== cell) * isOpen[forward]
      : isOpen[forward] + isOpen[backward];
  for (let scanCell = 0; scanCell < isOpen.length; scanCell++) {
    // Removing a dead end can turn its neighbor into one, so continue along the corridor.
    for (let cell = scanCell; isOpen[cell];) {
      if (
        countAxisNeighbors(cell, right[cell], left[cell]) +
          countAxisNeighbors(cell, down[cell], up[cell]) >
        1
      )
        break;
      isOpen[cell] = 0;
      cell = getOpenNeighbors(board, cell).find((neighbor) => isOpen[neighbor]) ?? cell;
    }
  }
  const cells: Cell[] = [];
  for (let cell = 0; cell < isOpen.length; cell++) if (isOpen[cell]) cells.push(cell);
  return cells;
}
