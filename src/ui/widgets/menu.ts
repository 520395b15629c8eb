import { STYLE } from '../../render/theme';
import { Rectangle, Screen } from '../../screen/screen';
import { drawText, fitText } from '../../screen/text';

export interface MenuEntry {
  readonly label: string;
  readonly description: string;
  /** Drawn in one row below the list, with no description. Such entries come last. */
  readonly isInBar?: boolean;
}

const LABEL_WIDTH = 14;

/** Returns the index of the first visible entry, so that `selectedIndex` is among `rowCount` rows. */
export function getScrollOffset(selectedIndex: number, rowCount: number): number {
  return Math.max(0, selectedIndex - rowCount + 1);
}

/** Draws a scrolling list inside `area`, and leaves the cursor on the selected row. */
export function drawMenu(
  screen: Screen,
  area: Rectangle,
  entries: readonly MenuEntry[],
  selectedIndex: number,
): void {
  const listEntries = entries.filter(({ isInBar }) => !isInBar);
  const barEntries = entries.slice(listEntries.length);
  const rowCount = area.bottom - area.top + 1 - (barEntries.length > 0 ? 1 : 0);
  const offset = getScrollOffset(Math.min(selectedIndex, listEntries.length - 1), rowCount);
  let cursor = { row: 0, column: 0 };
  const drawLabel = (index: number, row: number, column: number, width: number): number => {
    const isSelected = index === selectedIndex;
    if (isSelected) cursor = { row, column: column + 1 };
    const text = ` ${isSelected ? '►' : ' '} ${entries[index].label} `.padEnd(width);
    return drawText(screen, row, column, text, isSelected ? STYLE.selected : STYLE.strong);
  };
  listEntries.slice(offset, offset + rowCount).forEach(({ description }, index) => {
    const row = area.top + index;
    const column = 2 + drawLabel(offset + index, row, area.left, LABEL_WIDTH);
    const style = offset + index === selectedIndex ? STYLE.key : STYLE.text;
    drawText(screen, row, column, fitText(description, area.right + 1 - column), style);
  });
  if (offset + rowCount < listEntries.length)
    drawText(screen, area.top + rowCount - 1, area.left - 1, '↓', STYLE.key);
  barEntries.reduce(
    (column, _, index) => drawLabel(listEntries.length + index, area.bottom, column, 0),
    area.left,
  );
  screen.setCursor(cursor.row, cursor.column);
}
