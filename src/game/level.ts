import {
  Board,
  Cell,
  getCellAt,
  createBoard,
  getOpenNeighbors,
  findFoodSpawnCells,
  Size,
} from './board';
import { Direction, DIRECTIONS, OPPOSITE_DIRECTION } from './direction';

export const START_LENGTH = 3;

/**
 * `rows` have equal length and consist of `#` (wall), `.` (floor), `*` (gem) and one `@` (head).
 */
export interface Level {
  readonly name: string;
  readonly rows: readonly string[];
}

/** `body` is ordered head first. */
export interface StartPosition {
  readonly body: readonly Cell[];
  readonly heading: Direction;
}

/** The data derived from a `Level`. Immutable, so games share it. */
export interface Terrain {
  readonly board: Board;
  readonly start: StartPosition;
  readonly fixedGems: readonly Cell[];
  readonly foodSpawnCells: readonly Cell[];
}

export function getLevelSize({ rows }: Level): Size {
  return { width: rows[0].length, height: rows.length };
}

export function createEmptyLevel({ width, height }: Size): Level {
  const rows = Array<string>(height).fill('.'.repeat(width));
  return { name: '', rows: rows.with(5, '.....@'.padEnd(width, '.')) };
}

function findMarkedCells(level: Level, marker: string): Cell[] {
  const size = getLevelSize(level);
  const cells: Cell[] = [];
  level.rows.forEach((row, y) => {
    for (let x = row.indexOf(marker); x >= 0; x = row.indexOf(marker, x + 1)) {
      cells.push(getCellAt(size, x, y));
    }
  });
  return cells;
}

/**
 * Single-entry cache: starting a game builds the same terrain several times, and most players on a
 * server use the same one.
 */
let terrainCache: { key: string; terrain: Terrain } | undefined;

export function buildTerrain(level: Level, wrap: boolean): Terrain {
  const key = `${wrap} ${level.rows.join()}`;
  if (terrainCache?.key === key) return terrainCache.terrain;
  const board = createBoard(level.rows, wrap);
  const [head] = findMarkedCells(level, '@');
  const fixedGems = findMarkedCells(level, '*');
  const start = computeStartPosition(board, head, fixedGems);
  terrainCache = {
    key,
    terrain: { board, start, fixedGems, foodSpawnCells: findFoodSpawnCells(board, head) },
  };
  return terrainCache.terrain;
}

/**
 * `heading` is the first open direction, starting with right. The body extends straight behind
 * `head`, bends where that is blocked, and overlaps itself where no cell is free.
 */
function computeStartPosition(board: Board, head: Cell, gems: readonly Cell[]): StartPosition {
  const heading =
    DIRECTIONS.find((direction) =>
      getOpenNeighbors(board, head).includes(board.next[direction][head]),
    ) ?? 'right';
  const ahead = board.next[heading][head];
  const body = [head];
  for (
    let tail = head, bodyDirection = OPPOSITE_DIRECTION[heading];
    body.length < START_LENGTH;
    body.push(tail)
  ) {
    const canExtend = (direction: Direction): boolean => {
      const cell = board.next[direction][tail];
      return !board.walls[cell] && ![ahead, ...body, ...gems].includes(cell);
    };
    bodyDirection = [bodyDirection, ...DIRECTIONS].find(canExtend) ?? bodyDirection;
    if (canExtend(bodyDirection)) tail = board.next[bodyDirection][tail];
  }
  return { body, heading };
}
