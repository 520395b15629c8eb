import { esc } from 'terminal-kit/lib/termconfig/xterm-256color.js';

// terminal-kit has none of these.
const lineWrap = { on: '\x1b[?7h', off: '\x1b[?7l' };
const bracketedPaste = { on: '\x1b[?2004h', off: '\x1b[?2004l' };
/**
 * Mode 1007 makes the mouse wheel send arrow keys. It is saved and restored. A terminal that cannot
 * save modes is left with it on, which is the usual default.
 */
const alternateScroll = { off: '\x1b[?1007s\x1b[?1007l', restore: '\x1b[?1007h\x1b[?1007r' };

const [BEFORE_ROW, BEFORE_COLUMN, AFTER_COLUMN] = esc.moveTo.on.split(/%[+-]1U/);

export const SGR_RESET: string = esc.styleReset.on;
export const SGR_INVERSE: string = esc.inverse.on;
export const SGR_DEFAULT_FOREGROUND: string = esc.defaultColor.on;
export const SGR_NOT_BOLD: string = esc.bold.off;
export const ERASE_SCREEN: string = moveTo(0, 0) + esc.eraseDisplayBelow.on;

export const ENTER_GAME_MODE: string =
  esc.alternateScreenBuffer.on +
  esc.hideCursor.on +
  lineWrap.off +
  esc.focusEvent.on +
  bracketedPaste.on +
  alternateScroll.off;

/** Erases the screen first, for terminals that have no alternate screen. */
export const RESTORE_TERMINAL: string =
  alternateScroll.restore +
  bracketedPaste.off +
  esc.focusEvent.off +
  lineWrap.on +
  SGR_RESET +
  ERASE_SCREEN +
  esc.hideCursor.off +
  esc.alternateScreenBuffer.off;

/** Not row 0, whose cursor report is indistinguishable from F3 with a modifier. */
const PROBE_ROW = 1;
/** On a non-UTF-8 terminal these bytes are printable, and are also detected as too wide. */
const PROBE_GLYPHS = '│·♦';

/** Queries the width of `PROBE_GLYPHS`. It erases a row, so it must precede the first frame. */
export const WIDTH_PROBE: string =
  moveTo(PROBE_ROW, 0) + PROBE_GLYPHS + esc.eraseLine.on + esc.requestCursorLocation.on;

/** Interprets the response to `WIDTH_PROBE`. `row` and `column` are 1-based. */
export function areGlyphsWide(row: number, column: number): boolean {
  return row === PROBE_ROW + 1 && column > PROBE_GLYPHS.length + 1;
}

/** Returns terminal-kit's sequence `name`, with `value` as its parameter. */
export function formatSequence(name: string, value: number | ''): string {
  return esc[name].on.replace(/%u/i, String(value));
}

/** Merges the SGR sequences `first` and `second` into one. Either may be empty. */
export function mergeSgr(first: string, second: string): string {
  return first && second
    ? `${first.slice(0, -'m'.length)};${second.slice('\x1b['.length)}`
    : first + second;
}

/** `row` and `column` are 0-based. */
export function moveTo(row: number, column: number): string {
  return BEFORE_ROW + (row + 1) + BEFORE_COLUMN + (column + 1) + AFTER_COLUMN;
}

/** Returns a memoized function that gives the shortest relative cursor move along one axis. */
function createCursorMover(
  backwardName: string,
  forwardName: string,
): (distance: number) => string {
  const cache = new Map([[0, '']]);
  const formatMove = (distance: number): string => {
    // Line feeds are not used to move down: a terminal driver may add a carriage return to each.
    if (backwardName === 'left' && distance < 0 && distance > -4) return '\b'.repeat(-distance);
    return formatSequence(
      distance < 0 ? backwardName : forwardName,
      Math.abs(distance) === 1 ? '' : Math.abs(distance),
    );
  };
  return (distance) => cache.get(distance) ?? cache.getOrInsertComputed(distance, formatMove);
}

export const moveDown = createCursorMover('up', 'down');
export const moveRight = createCursorMover('left', 'right');

/** ECMA-48's device status reports. */
export const QUERY_SEQUENCES = { status: '\x1b[5n', cursor: '\x1b[6n' } as const;
