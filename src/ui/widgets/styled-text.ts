import { STYLE } from '../../render/theme';
import { Attribute } from '../../screen/attribute';
import { COLUMN_COUNT, Screen } from '../../screen/screen';
import { getCenteredColumn, drawText } from '../../screen/text';

/** A line of text in more than one attribute. */
export type StyledText = readonly (readonly [string, Attribute])[];

/** What each key does, by its name. */
export type KeyLabels = Readonly<Record<string, string>>;

const MARGIN = 2;

export function createText(text: string, style: Attribute = STYLE.text): StyledText {
  return [[text, style]];
}

export function getTextWidth(line: StyledText): number {
  return line.reduce((width, [text]) => width + text.length, 0);
}

export function drawStyledText(
  screen: Screen,
  row: number,
  line: StyledText,
  column = getCenteredColumn(getTextWidth(line)),
): void {
  for (const [text, attribute] of line) column = drawText(screen, row, column, text, attribute);
}

/** Formats keys and their actions for a dialog or the hint row. */
export function formatKeyHints(keys: KeyLabels): StyledText {
  return Object.entries(keys).flatMap(([key, action], index) => [
    [index === 0 ? key : `   ${key}`, STYLE.key],
    [` ${action}`, STYLE.text],
  ]);
}

/** Formats a label and a value for the border. */
export function formatBorderLabel(label: string, value: string | number = ''): StyledText {
  return [
    [label && ` ${label}`, STYLE.label],
    [value === '' ? ' ' : ` ${value} `, STYLE.value],
  ];
}

/** Formats keys and their actions for the border. */
export function formatBorderKeys(keys: KeyLabels): StyledText {
  return Object.entries(keys).flatMap(([key, action]) => formatBorderLabel(key, action));
}

/** Draws three texts on a row. `middle` shifts to fit, and `right` is omitted if there is no space. */
export function drawTextRow(
  screen: Screen,
  row: number,
  left: StyledText,
  middle: StyledText,
  right: StyledText,
): void {
  const start = MARGIN + getTextWidth(left);
  const end = COLUMN_COUNT - MARGIN - getTextWidth(right);
  const width = getTextWidth(middle);
  const hasRight = start + width <= end;
  const column = Math.min(getCenteredColumn(width), hasRight ? end - width : COLUMN_COUNT);
  drawStyledText(screen, row, left, MARGIN);
  drawStyledText(screen, row, middle, Math.max(start, column));
  if (hasRight) drawStyledText(screen, row, right, end);
}
