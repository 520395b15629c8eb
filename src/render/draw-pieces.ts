import { Board, Cell, getCellAt, getCellX, getCellY } from '../game/board';
import { Direction } from '../game/direction';
import { Game, Snake } from '../game/state';
import { Attribute } from '../screen/attribute';
import { Screen } from '../screen/screen';
import { drawGlyph } from '../screen/text';
import { getCellColumn, Layout, getLayout, getCellRow } from './layout';
import { BONUS, CRASH_PIXEL, FOOD_COLORS, FOOD_STYLES, GHOST, SnakeStyle, STYLE } from './theme';
import { drawPixel } from './half-blocks';
import { View } from './view';

const HEAD_GLYPHS: Readonly<Record<Direction, string>> = {
  right: '►',
  down: '▼',
  left: '◄',
  up: '▲',
};

/** The sum of a segment's joint bits is the index of its glyph in `SnakeStyle.segments`. */
const [RIGHT, DOWN, LEFT, UP] = [1, 2, 4, 8];

/** Returns the cells of all food and all snakes. */
export function listPieceCells({ food, bonus, snakes }: Game): Cell[] {
  return [...food, ...(bonus ? [bonus.cell] : []), ...snakes.flatMap(({ body }) => body)];
}

/** Call before `drawFood` and `drawSnakes`, so that they overwrite the ghost. */
export function drawGhost({ screen, ghost: getGhostState }: View, state: Game): void {
  const ghost = getGhostState?.(state);
  if (!ghost) return;
  const layout = getLayout(ghost.board);
  const [snake] = ghost.snakes;
  // A head that has crashed would hide the wall.
  const body = snake.crash ? snake.body.slice(1) : snake.body;
  if (layout.cellsPerRow === 2) drawBodyPixels(screen, layout, ghost, body, GHOST);
  else drawBodyGlyphs(screen, layout, ghost.board, body, GHOST, 'o');
}

export function drawFood({ screen }: View, { board, food, mode, bonus }: Game): void {
  const layout = getLayout(board);
  const color = FOOD_COLORS[mode.food];
  for (const cell of food) {
    if (layout.cellsPerRow === 2) drawPixel(screen, layout, cell, color);
    else drawWideGlyph(screen, layout, cell, '♦ ', FOOD_STYLES[mode.food]);
  }
  if (!bonus) return;
  if (layout.cellsPerRow === 2) drawPixel(screen, layout, bonus.cell, BONUS.pixel);
  else fillCell(screen, layout, bonus.cell, BONUS.glyph, BONUS.style);
}

export function drawSnakes(view: View, game: Game): void {
  const { screen } = view;
  const layout = getLayout(game.board);
  for (const snake of game.snakes) {
    if (snake.body.length === 0) continue;
    const style = view.getSnakeStyle(snake.id);
    if (layout.cellsPerRow === 2) drawBodyPixels(screen, layout, game, snake.body, style);
    else
      drawBodyGlyphs(
        screen,
        layout,
        game.board,
        snake.body,
        style,
        getHeadGlyph(view, game, snake),
      );
  }
  for (const { crash } of game.snakes) if (crash) drawCrash(view, layout, game.board, crash.cell);
}

function getHeadGlyph(view: View, game: Game, snake: Snake): string {
  return HEAD_GLYPHS[
    game.roundOutcome || snake.crash ? snake.heading : view.getHeadDirection(game, snake)
  ];
}

/** Draws from tail to head, so that the head overwrites segments on the same cell. */
function drawBodyGlyphs(
  screen: Screen,
  layout: Layout,
  board: Board,
  body: readonly Cell[],
  { color, segments, link, wideSegment }: SnakeStyle,
  head: string,
): void {
  for (let index = body.length - 1; index >= 0; index--) {
    const cell = body[index];
    if (wideSegment && index > 0 && layout.cellWidth === 2) {
      drawWideGlyph(screen, layout, cell, wideSegment, color);
      continue;
    }
    const joints = getJointMask(board, body, index);
    const row = getCellRow(layout, cell);
    const column = getCellColumn(layout, cell);
    drawGlyph(screen, row, column, index === 0 ? head : segments[joints], color);
    if (layout.cellWidth === 2 && joints & RIGHT) drawGlyph(screen, row, column + 1, link, color);
  }
}

function getJointMask(board: Board, body: readonly Cell[], index: number): number {
  const ahead = index > 0 ? getJointBit(board, body[index], body[index - 1]) : 0;
  return index < body.length - 1 ? ahead | getJointBit(board, body[index], body[index + 1]) : ahead;
}

function getJointBit({ next }: Board, from: Cell, to: Cell): number {
  if (next.right[from] === to) return RIGHT;
  if (next.left[from] === to) return LEFT;
  if (next.down[from] === to) return DOWN;
  return next.up[from] === to ? UP : 0;
}

function drawBodyPixels(
  screen: Screen,
  layout: Layout,
  game: Game,
  body: readonly Cell[],
  { pixels }: SnakeStyle,
): void {
  for (let index = body.length - 1; index > 0; index--) {
    drawPixel(
      screen,
      layout,
      body[index],
      isShaded(game, body, index) ? pixels.shade : pixels.body,
    );
  }
  drawPixel(screen, layout, body[0], pixels.head);
}

/**
 * Half blocks leave no gap between two parallel, adjacent runs of segments. One of the two is
 * in an odd row or column, and it is shaded.
 */
function isShaded({ board, occupied }: Game, body: readonly Cell[], index: number): boolean {
  const cell = body[index];
  const isHorizontal = (getJointBit(board, cell, body[index - 1]) & (LEFT | RIGHT)) !== 0;
  const lineIndex = isHorizontal ? getCellY(board, cell) : getCellX(board, cell);
  if ((lineIndex & 1) === 0) return false;
  const { up, down, left, right } = board.next;
  const oneSide = (isHorizontal ? up : left)[cell];
  const otherSide = (isHorizontal ? down : right)[cell];
  // At a corner one neighbor is the next segment, so test the diagonal cell instead.
  const behind = body.at(index + 1);
  const forward = body[index - 1] - cell;
  return (
    occupied[oneSide === behind ? oneSide + forward : oneSide] > 0 ||
    occupied[otherSide === behind ? otherSide + forward : otherSide] > 0
  );
}

function drawCrash({ screen, rowCount }: View, layout: Layout, board: Board, crash: Cell): void {
  // If the bottom wall is beyond `rowCount`, mark the last row of the board.
  const cell =
    getCellRow(layout, crash) < rowCount
      ? crash
      : getCellAt(board, getCellX(board, crash), board.height - 1);
  if (layout.cellsPerRow === 2) drawPixel(screen, layout, cell, CRASH_PIXEL);
  else fillCell(screen, layout, cell, 'X', STYLE.crash);
}

/** Draws as many of `glyphs` as the cell has columns. */
function drawWideGlyph(
  screen: Screen,
  layout: Layout,
  cell: Cell,
  glyphs: string,
  style: Attribute,
): void {
  const row = getCellRow(layout, cell);
  const column = getCellColumn(layout, cell);
  for (let offset = 0; offset < layout.cellWidth; offset++)
    drawGlyph(screen, row, column + offset, glyphs[offset], style);
}

function fillCell(
  screen: Screen,
  layout: Layout,
  cell: Cell,
  glyph: string,
  style: Attribute,
): void {
  drawGlyph(
    screen,
    getCellRow(layout, cell),
    getCellColumn(layout, cell),
    glyph,
    style,
    layout.cellWidth,
  );
}
