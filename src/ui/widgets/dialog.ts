import { Cell } from '../../game/board';
import { START_LENGTH } from '../../game/level';
import { Game } from '../../game/state';
import { listPieceCells } from '../../render/draw-pieces';
import { FIELD_ROWS, getCellColumn, getCellRow, getLayout, STATUS_ROW } from '../../render/layout';
import { Color, createAttribute } from '../../screen/attribute';
import { COLUMN_COUNT, Rectangle, Screen } from '../../screen/screen';
import { drawBox, getCenteredColumn } from '../../screen/text';
import { drawStyledText, getTextWidth, StyledText } from './styled-text';

export interface Dialog {
  readonly title: string;
  readonly color: Color;
  readonly lines: readonly StyledText[];
  /** For a dialog that must hide no piece: drawn on the status bar if no position is free. */
  readonly fallback?: StyledText;
}

const PADDING_COLUMNS = 3;
/** Rows to leave clear around the front of a snake. Twice as many columns are left. */
const SNAKE_MARGIN_ROWS = 1;

export function createNotice(title: string, color: Color, ...lines: StyledText[]): Dialog {
  return { title, color, lines: [[], ...lines, []] };
}

/** Draws a box over the field, where it hides as little as possible of `game`. */
export function drawDialog(
  screen: Screen,
  { title, color, lines, fallback }: Dialog,
  game?: Game,
): void {
  const width = Math.max(title.length + 2, ...lines.map(getTextWidth)) + 2 * PADDING_COLUMNS;
  const positions = listPositions(width, lines.length + 2);
  const freePosition = game ? findFreePosition(positions, game) : positions[0];
  if (fallback && !freePosition) return drawStyledText(screen, STATUS_ROW, fallback);
  const box =
    freePosition ??
    positions.find((position) => game && !hidesSnakeFront(position, game)) ??
    positions[1];

  const drawLine = (row: number, line: StyledText): void =>
    drawStyledText(screen, row, line, box.left + ((width - getTextWidth(line)) >> 1));
  const titleStyle = createAttribute(color === Color.LightRed ? Color.White : Color.Black, color);
  drawBox(screen, box, color);
  drawLine(box.top, [[` ${title} `, titleStyle]]);
  lines.forEach((line, index) => drawLine(box.top + 1 + index, line));
}

/** Returns the candidate positions in order of preference, starting with the center. */
function listPositions(width: number, height: number): Rectangle[] {
  const tops = [1 + ((FIELD_ROWS - height) >> 1), 2, FIELD_ROWS - height];
  const lefts = [getCenteredColumn(width), 3, COLUMN_COUNT - 3 - width];
  return lefts.flatMap((left) =>
    tops.map((top) => ({ top, left, bottom: top + height - 1, right: left + width - 1 })),
  );
}

/** After a game, only the crash matters. Before or during one, no piece should be hidden. */
function findFreePosition(positions: Rectangle[], game: Game): Rectangle | undefined {
  const pieces = game.roundOutcome ? [] : listPieceCells(game);
  return positions.find((box) => !hidesSnakeFront(box, game) && !coversAny(box, game, pieces, 0));
}

function hidesSnakeFront(box: Rectangle, game: Game): boolean {
  return coversAny(
    box,
    game,
    game.snakes.flatMap(({ body }) => body.slice(0, START_LENGTH)),
    SNAKE_MARGIN_ROWS,
  );
}

function coversAny(
  { top, left, bottom, right }: Rectangle,
  { board }: Game,
  cells: Cell[],
  marginRows: number,
): boolean {
  const layout = getLayout(board);
  return cells.some((cell) => {
    const row = getCellRow(layout, cell);
    const column = getCellColumn(layout, cell);
    const columnDistance = Math.max(left - column - (layout.cellWidth - 1), column - right);
    return Math.max(top - row, row - bottom) <= marginRows && columnDistance <= 2 * marginRows;
  });
}
