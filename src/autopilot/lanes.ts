import { Board, Cell, getCellAt, getCellY } from '../game/board';
import { Snake } from '../game/state';

/**
 * An empty board divided into 2x2 blocks, with one-way lanes around each; see docs/autopilot.md.
 * Every cell touches two pivots: its block's center and one of its block's corners. A step keeps
 * one pivot and changes the other. All tables are indexed by cell.
 */
export interface Lanes {
  readonly board: Board;
  /** The exit that stays in the block, and changes the corner pivot. */
  readonly withinBlockExits: Uint16Array;
  /** The exit to the adjacent block, which changes the center pivot. May be a border cell. */
  readonly crossBlockExits: Uint16Array;
  /** A pivot lies between four cells, and is identified by the upper left one. */
  readonly centerPivots: Uint16Array;
  readonly cornerPivots: Uint16Array;
}

/** All corners on the border are one pivot: a body that touches it twice splits the board. */
export const BORDER_PIVOT = 0;

/**
 * Returns lanes oriented along `body`, or `undefined` if `board` has inner walls or an odd side, or
 * if `body` is not a straight line heading right.
 */
export function createLanes(board: Board, { body }: Snake): Lanes | undefined {
  const { width, height } = board;
  const isStraight = body.every((cell, index) => cell === body[0] - index);
  if (width % 2 || height % 2 || !isStraight) return undefined;

  const createTable = (): Uint16Array => new Uint16Array(board.walls.length);
  const [withinBlockExits, crossBlockExits, centerPivots, cornerPivots] = [
    createTable(),
    createTable(),
    createTable(),
    createTable(),
  ];
  const getPivotAt = (x: number, y: number): Cell => getCellAt(board, x - 1, y - 1);
  // The snake's own row must run to the right.
  const isFlipped = getCellY(board, body[0]) % 2 === 0;
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const cell = getCellAt(board, x, y);
      if (board.walls[cell]) return undefined;
      const [isRight, isLower] = [x % 2 === 1, y % 2 === 1];
      const horizontalExit = getCellAt(board, isLower !== isFlipped ? x + 1 : x - 1, y);
      const verticalExit = getCellAt(board, x, isRight !== isFlipped ? y - 1 : y + 1);
      const isHorizontalWithinBlock = (isLower !== isFlipped) !== isRight;
      withinBlockExits[cell] = isHorizontalWithinBlock ? horizontalExit : verticalExit;
      crossBlockExits[cell] = isHorizontalWithinBlock ? verticalExit : horizontalExit;
      const isOnEdge = x === 0 || y === 0 || x === width - 1 || y === height - 1;
      centerPivots[cell] = getPivotAt(x | 1, y | 1);
      cornerPivots[cell] = isOnEdge ? BORDER_PIVOT : getPivotAt((x + 1) & ~1, (y + 1) & ~1);
    }
  }
  return { board, withinBlockExits, crossBlockExits, centerPivots, cornerPivots };
}
