/** The 16 VGA colors. Only the first 8 can be backgrounds: bit 7 of an attribute means blink. */
export enum Color {
  Black,
  Blue,
  Green,
  Cyan,
  Red,
  Magenta,
  Brown,
  LightGrey,
  DarkGrey,
  LightBlue,
  LightGreen,
  LightCyan,
  LightRed,
  LightMagenta,
  Yellow,
  White,
}

/** Background in the high nibble, foreground in the low: a color alone is that color on black. */
export type Attribute = number;

/** Drops the intensity bit of `background`. */
export function createAttribute(foreground: Color, background: Color): Attribute {
  return ((background & 7) << 4) | foreground;
}

export function getForeground(attribute: Attribute): Color {
  return attribute & 15;
}

export function getBackground(attribute: Attribute): Color {
  return (attribute >> 4) & 7;
}
