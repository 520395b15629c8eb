import { FIELD_ROWS } from '../../render/layout';
import { STYLE } from '../../render/theme';
import { Color, createAttribute } from '../../screen/attribute';
import { COLUMN_COUNT, Screen } from '../../screen/screen';
import { drawCenteredText, drawGlyph, drawText } from '../../screen/text';
import { drawStyledText, StyledText } from './styled-text';

export interface CommandBanner {
  readonly title: string;
  readonly lines: readonly StyledText[];
  /** The lines of a shell command, drawn below `lines`. */
  readonly command: readonly string[];
}

/** The two rules, and an empty row on each side of the command. */
const EXTRA_ROW_COUNT = 4;

export function getBannerHeight({ lines, command }: CommandBanner): number {
  return lines.length + command.length + EXTRA_ROW_COUNT;
}

/**
 * Draws a band across the whole screen from row `top`, by default in the middle of the field. It
 * has no side borders, so that selecting the command's rows copies nothing else.
 */
export function drawCommandBanner(
  screen: Screen,
  banner: CommandBanner,
  top = 1 + ((FIELD_ROWS - getBannerHeight(banner)) >> 1),
): void {
  const { title, lines, command } = banner;
  const bottom = top + getBannerHeight(banner) - 1;
  screen.scrollUp(0, STYLE.text, { top, left: 0, bottom, right: COLUMN_COUNT - 1 });
  for (const row of [top, bottom]) drawGlyph(screen, row, 0, '─', Color.LightCyan, COLUMN_COUNT);
  drawCenteredText(screen, top, ` ${title} `, createAttribute(Color.Black, Color.LightCyan));
  lines.forEach((line, index) => drawStyledText(screen, top + 1 + index, line));
  const commandRow = top + lines.length + 2;
  if (command.length === 1) drawCenteredText(screen, commandRow, command[0], STYLE.key);
  else command.forEach((line, index) => drawText(screen, commandRow + index, 0, line, STYLE.key));
}
