import { Attribute } from './attribute';
import { getCharacterCode, isInCodePage } from './cp437';
import { toLatin } from './latin';
import { COLUMN_COUNT, Screen, Rectangle } from './screen';

/** Moves the cursor to `row` and `column`, and writes `glyph` `count` times. */
export function drawGlyph(
  screen: Screen,
  row: number,
  column: number,
  glyph: string,
  attribute: Attribute,
  count = 1,
): void {
  screen.setCursor(row, column);
  screen.writeChar(getCharacterCode(glyph), attribute, count);
}

/** Returns the column after the text. */
export function drawText(
  screen: Screen,
  row: number,
  column: number,
  text: string,
  attribute: Attribute,
): number {
  for (let index = 0; index < text.length; index++)
    drawGlyph(screen, row, column + index, text[index], attribute);
  return column + text.length;
}

export function getCenteredColumn(width: number): number {
  return (COLUMN_COUNT - width) >> 1;
}

export function drawCenteredText(
  screen: Screen,
  row: number,
  text: string,
  attribute: Attribute,
): void {
  drawText(screen, row, getCenteredColumn(text.length), text, attribute);
}

/** Clears `window` and draws a single-line border on its edge. */
export function drawBox(screen: Screen, window: Rectangle, attribute: Attribute): void {
  const { top, left, bottom, right } = window;
  const horizontalLine = '─'.repeat(right - left - 1);
  screen.scrollUp(0, attribute, window);
  drawText(screen, top, left, `┌${horizontalLine}┐`, attribute);
  drawText(screen, bottom, left, `└${horizontalLine}┘`, attribute);
  for (let row = top + 1; row < bottom; row++) {
    drawGlyph(screen, row, left, '│', attribute);
    drawGlyph(screen, row, right, '│', attribute);
  }
}

/** Converts `text` to CP437 glyphs, one per column. Truncates to `width`, ending with `»`. */
export function fitText(text: string, width: number): string {
  const glyphs = text
    .normalize()
    .replace(/[^ -~]/gu, (character) =>
      isInCodePage(character) ? character : (toLatin(character) ?? '?'),
    );
  return glyphs.length > width ? `${glyphs.slice(0, width - 1)}»` : glyphs;
}

/** Wraps `text` at spaces to at most `width` columns. A longer word is split. */
export function wrapLines(text: string, width: number): string[] {
  const linePattern = new RegExp(`\\S.{0,${width - 1}}(?= |$)|\\S{${width}}`, 'g');
  return text.match(linePattern) ?? [];
}
