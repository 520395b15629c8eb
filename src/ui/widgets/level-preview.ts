import { Cell, getCellX, getCellY } from '../../game/board';
import { Game } from '../../game/state';
import { FOOD_COLORS, GREEN_SNAKE, STYLE } from '../../render/theme';
import { Color } from '../../screen/attribute';
import { Rectangle } from '../../screen/screen';
import { drawBox, drawGlyph } from '../../screen/text';
import { Bios } from '../../play/bios';

/** Indexed by which halves of a character hold a wall: 1 for the upper, plus 2 for the lower. */
const HALF_BLOCK_WALLS = ' ▀▄█';
const PLAIN_WALLS = ' ▒▒▒';

/** Draws a board in a box centered in `area`, at two cells a row, or scaled down to fit. */
export function drawLevelPreview(
  { screen, hasHalfBlocks }: Pick<Bios, 'screen' | 'hasHalfBlocks'>,
  area: Rectangle,
  { board, food, snakes }: Game,
): void {
  const [maxColumns, maxRows] = [area.right - area.left - 1, area.bottom - area.top - 1];
  const scale = Math.ceil(Math.max(board.width / maxColumns, board.height / (2 * maxRows)));
  const columnCount = Math.ceil(board.width / scale);
  const rowCount = Math.ceil(board.height / scale / 2);
  const top = area.top + 1 + ((maxRows - rowCount) >> 1);
  const left = area.left + 1 + ((maxColumns - columnCount) >> 1);
  const getHalfRow = (cell: Cell): number => Math.floor(getCellY(board, cell) / scale);
  const drawCell = (cell: Cell, glyph: string, color: Color): void =>
    drawGlyph(
      screen,
      top + (getHalfRow(cell) >> 1),
      left + Math.floor(getCellX(board, cell) / scale),
      glyph,
      color,
    );

  drawBox(
    screen,
    { top: top - 1, left: left - 1, bottom: top + rowCount, right: left + columnCount },
    STYLE.text,
  );
  const wallMasks = new Map<string, number>();
  for (const cell of board.innerWalls) {
    const position = `${getHalfRow(cell) >> 1} ${Math.floor(getCellX(board, cell) / scale)}`;
    const mask = (wallMasks.get(position) ?? 0) | (1 + (getHalfRow(cell) & 1));
    wallMasks.set(position, mask);
    drawCell(cell, (hasHalfBlocks ? HALF_BLOCK_WALLS : PLAIN_WALLS)[mask], Color.LightBlue);
  }
  for (const cell of food) drawCell(cell, '♦', FOOD_COLORS.gem);
  drawCell(snakes[0].body[0], '@', GREEN_SNAKE.color);
}
