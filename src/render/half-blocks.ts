import { Cell, getCellY } from '../game/board';
import { createAttribute, getBackground, Color, getForeground } from '../screen/attribute';
import { getCharacterCode } from '../screen/cp437';
import { Screen } from '../screen/screen';
import { getCellColumn, Layout, getCellRow } from './layout';

const UPPER = getCharacterCode('▀');
const LOWER = getCharacterCode('▄');
const FULL = getCharacterCode('█');

/**
 * Colours half of a character and keeps the other half. Only the foreground can be bright, so of
 * two bright halves the older one dims.
 */
export function drawPixel(screen: Screen, layout: Layout, cell: Cell, color: Color): void {
  const ownGlyph = getCellY(layout.size, cell) & 1 ? LOWER : UPPER;
  const otherGlyph = ownGlyph === LOWER ? UPPER : LOWER;
  screen.setCursor(getCellRow(layout, cell), getCellColumn(layout, cell));
  const word = screen.readChar();
  const isOtherForeground = (word & 0xff) === otherGlyph || (word & 0xff) === FULL;
  const otherColor = isOtherForeground ? getForeground(word >> 8) : getBackground(word >> 8);
  if (otherColor === color) screen.writeChar(FULL, createAttribute(color, color));
  else if (otherColor > color && color <= 7)
    screen.writeChar(otherGlyph, createAttribute(otherColor, color));
  else screen.writeChar(ownGlyph, createAttribute(color, otherColor));
}
