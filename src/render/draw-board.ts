import { Board, getCellAt } from '../game/board';
import { VisibleState } from '../game/state';
import { Color } from '../screen/attribute';
import { COLUMN_COUNT, Screen, WHOLE_PAGE, Rectangle } from '../screen/screen';
import { drawGlyph } from '../screen/text';
import {
  getCellColumn,
  FIELD_ROWS,
  Layout,
  getLayout,
  FOOTER_ROW,
  getCellRow,
  STATUS_ROW,
} from './layout';
import { STYLE, WALL_COLOR } from './theme';
import { drawPixel } from './half-blocks';
import { View } from './view';

const FULL_FIELD: Rectangle = { top: 1, left: 2, bottom: FIELD_ROWS, right: COLUMN_COUNT - 3 };
/** A character is about twice as high as it is wide. */
const BORDER_COLUMNS = 2;

/** Blanks the whole page, then draws the border and the walls. */
export function clearScreen({ screen, rowCount }: View, { board }: VisibleState): void {
  const layout = getLayout(board);
  clearToBorder(screen, layout, board.wrap);
  if (layout.bottom + 1 >= rowCount && !board.wrap) drawBottomWallLine(screen, layout);
  drawWalls(screen, layout, board);
}

/**
 * Blanks the page, and draws the status and footer bars and a border around `inside`. With `isWrapping`
 * the border is lighter, to show that it wraps.
 */
export function clearToBorder(screen: Screen, inside = FULL_FIELD, isWrapping = false): void {
  const glyph = isWrapping ? '░' : '▓';
  const color = isWrapping ? Color.LightBlue : STYLE.border;
  const side = Math.min(BORDER_COLUMNS, inside.left);
  const left = inside.left - side;
  const width = inside.right + side + 1 - left;
  screen.scrollUp(0, STYLE.text, WHOLE_PAGE);
  drawGlyph(screen, STATUS_ROW, 0, glyph, color, COLUMN_COUNT);
  drawGlyph(screen, FOOTER_ROW, 0, glyph, color, COLUMN_COUNT);
  drawGlyph(screen, inside.top - 1, left, glyph, color, width);
  drawGlyph(screen, inside.bottom + 1, left, glyph, color, width);
  for (let row = inside.top; row <= inside.bottom; row++) {
    drawGlyph(screen, row, left, glyph, color, side);
    drawGlyph(screen, row, inside.right + 1, glyph, color, side);
  }
}

/** Marks the bottom wall in a window too short to show it. Some fonts clip an underscore there. */
function drawBottomWallLine(screen: Screen, { bottom, left, right }: Rectangle): void {
  drawGlyph(screen, bottom, left, '.', Color.LightBlue, right + 1 - left);
}

function drawWalls(screen: Screen, layout: Layout, board: Board): void {
  for (const cell of board.innerWalls) {
    if (layout.cellsPerRow === 2) drawPixel(screen, layout, cell, Color.LightBlue);
    else
      drawGlyph(
        screen,
        getCellRow(layout, cell),
        getCellColumn(layout, cell),
        '▒',
        STYLE.wall,
        layout.cellWidth,
      );
  }
  // An odd height leaves half a character, which is filled as border.
  if (board.height % layout.cellsPerRow === 0) return;
  for (let x = 0; x < board.width; x++) {
    drawPixel(screen, layout, getCellAt(board, x, board.height), WALL_COLOR);
  }
}
