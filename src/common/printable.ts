export const MAX_NAME_LENGTH = 32;

/** Control codes, line separators, and zero-width and bidirectional formatting characters. */
const UNPRINTABLE_PATTERN =
  /[\0-\x1f\x7f-\x9f\u061c\u200b\u200e\u200f\u2028-\u202e\u2060-\u2069\ufeff]/g;

/**
 * Removes unprintable characters from `text`, trims it, and truncates it to `MAX_NAME_LENGTH` code
 * points, so that it is safe to draw, log and store.
 */
export function sanitizeName(text: string): string {
  const name = text.replace(UNPRINTABLE_PATTERN, '').trim();
  if (name.length <= MAX_NAME_LENGTH) return name;
  return [...name].slice(0, MAX_NAME_LENGTH).join('').trim();
}

export function toUnicodeEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}

/** Replaces unprintable characters with `\uXXXX`, so that a terminal does not interpret them. */
export function escapeControlCodes(text: string): string {
  return text.replace(UNPRINTABLE_PATTERN, toUnicodeEscape);
}
