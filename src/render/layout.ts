import { UsageError } from '../common/errors';
import { formatSize } from '../common/format';
import { Cell, Size, getCellX, getCellY } from '../game/board';
import { COLUMN_COUNT, Rectangle } from '../screen/screen';

export const STATUS_ROW = 0;
export const FOOTER_ROW = 23;
export const HINT_ROW = 24;
export const FIELD_ROWS = 22;

const MAX_SQUARE_CELL_WIDTH = 38;

/** A board's position on the screen. The rectangle bounds the characters of its cells. */
export interface Layout extends Rectangle {
  readonly size: Size;
  readonly cellWidth: 1 | 2;
  readonly cellsPerRow: 1 | 2;
}

export function needsHalfBlocks({ height }: Size): boolean {
  return height > FIELD_ROWS;
}

/** Throws if a board of `size` needs half blocks and the terminal has none. */
export function checkDrawable(size: Size, hasHalfBlocks: boolean): void {
  if (hasHalfBlocks || !needsHalfBlocks(size)) return;
  const limit = `without them a board has at most ${FIELD_ROWS} rows`;
  throw new UsageError(
    `${formatSize(size)} is drawn in half blocks, which need Unicode and color; ${limit}`,
  );
}

export function getLayout(size: Size): Layout {
  const cellsPerRow = needsHalfBlocks(size) ? 2 : 1;
  const cellWidth = cellsPerRow === 1 && size.width <= MAX_SQUARE_CELL_WIDTH ? 2 : 1;
  const columns = size.width * cellWidth;
  const rows = Math.ceil(size.height / cellsPerRow);
  const top = 1 + ((FIELD_ROWS - rows) >> 1);
  const left = (COLUMN_COUNT - columns) >> 1;
  return {
    size,
    cellWidth,
    cellsPerRow,
    top,
    left,
    bottom: top + rows - 1,
    right: left + columns - 1,
  };
}

export function getCellRow({ size, top, cellsPerRow }: Layout, cell: Cell): number {
  const y = getCellY(size, cell);
  return top + (cellsPerRow === 1 ? y : y >> 1);
}

export function getCellColumn({ size, left, cellWidth }: Layout, cell: Cell): number {
  return left + getCellX(size, cell) * cellWidth;
}
