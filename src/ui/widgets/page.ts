import { Bios } from '../../play/bios';
import { clearToBorder } from '../../render/draw-board';
import { FOOTER_ROW, STATUS_ROW } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { COLUMN_COUNT } from '../../screen/screen';
import { drawCenteredText } from '../../screen/text';
import { drawStyledText, formatBorderKeys, KeyLabels } from './styled-text';

export type Display = Pick<Bios, 'screen' | 'rowCount'>;

/** Returns the bottom row of a page's border, which is the last row of a 23-row terminal. */
export function getFooterRow({ rowCount }: Display): number {
  return Math.min(FOOTER_ROW, rowCount - 1);
}

/** Draws an empty page. `keys` go in the border, where every terminal shows them. */
export function drawPage(display: Display, heading: string, keys: KeyLabels): void {
  const { screen } = display;
  const footerRow = getFooterRow(display);
  clearToBorder(screen, { top: 1, left: 2, bottom: footerRow - 1, right: COLUMN_COUNT - 3 });
  if (heading) drawCenteredText(screen, STATUS_ROW, ` ${heading} `, STYLE.prompt);
  drawStyledText(screen, footerRow, formatBorderKeys(keys));
}
