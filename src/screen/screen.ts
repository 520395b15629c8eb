import { Attribute, Color } from './attribute';

export const COLUMN_COUNT = 80;
export const ROW_COUNT = 25;

/** All four bounds are inclusive. */
export interface Rectangle {
  readonly top: number;
  readonly left: number;
  readonly bottom: number;
  readonly right: number;
}

/**
 * `step`: a running game. `waiting`: a game waiting for a key. `page`: a page whose selected row is
 * at the cursor.
 */
export type FrameKind = 'step' | 'waiting' | 'page';

export const WHOLE_PAGE: Rectangle = {
  top: 0,
  left: 0,
  bottom: ROW_COUNT - 1,
  right: COLUMN_COUNT - 1,
};

const TEXT_MODE = 3;
const UNDERLINE_CURSOR = 0x0607;
const BELL = 0x07;
const BACKSPACE = 0x08;
const LINE_FEED = 0x0a;
const CARRIAGE_RETURN = 0x0d;
const SPACE = 0x20;
/** Up to this many words, a loop is faster than `fill`. */
const MAX_LOOP_FILL_COUNT = 8;

/** INT 10h in mode 3: one page of 80x25 words, each `attribute << 8 | character`. */
export class Screen {
  /** Video memory. The terminal reads it; only the services below write it. */
  readonly memory = new Uint16Array(COLUMN_COUNT * ROW_COUNT);
  private row = 0;
  private column = 0;
  private shape = UNDERLINE_CURSOR;

  constructor() {
    this.setMode();
  }

  /** AH=00h. Resets to mode 3, the only supported mode. */
  setMode(): void {
    this.scrollUp(0, Color.LightGrey, WHOLE_PAGE);
    this.setCursor(0, 0);
    this.setCursorShape(UNDERLINE_CURSOR);
  }

  /** AH=01h. The high byte of `shape` is the first scan line, and the low byte is the last. */
  setCursorShape(shape: number): void {
    this.shape = shape;
  }

  /** AH=02h. An out-of-range `row` or `column` is stored without clamping. */
  setCursor(row: number, column: number): void {
    this.row = row;
    this.column = column;
  }

  /** AH=03h. */
  getCursor(): { row: number; column: number; shape: number } {
    return { row: this.row, column: this.column, shape: this.shape };
  }

  /** AH=06h. A `lineCount` of 0 clears `window`. */
  scrollUp(lineCount: number, blankAttribute: Attribute, window: Rectangle): void {
    this.scroll(1, lineCount, blankAttribute, window);
  }

  /** AH=07h. A `lineCount` of 0 clears `window`. */
  scrollDown(lineCount: number, blankAttribute: Attribute, window: Rectangle): void {
    this.scroll(-1, lineCount, blankAttribute, window);
  }

  /** AH=08h. Returns the word at the cursor, or 0 if the cursor is out of range. */
  readChar(): number {
    return this.memory[this.getCursorOffset()] ?? 0;
  }

  /** AH=09h. Writes `code` `count` times, wrapping to the next row. The cursor does not move. */
  writeChar(code: number, attribute: Attribute, count = 1): void {
    const start = this.getCursorOffset();
    const word = (attribute << 8) | code;
    if (count > MAX_LOOP_FILL_COUNT) this.memory.fill(word, start, start + count);
    else for (let index = start; index < start + count; index++) this.memory[index] = word;
  }

  /** AH=0Ah. As `writeChar`, but each cell keeps its attribute. */
  writeCharOnly(code: number, count = 1): void {
    const start = this.getCursorOffset();
    const end = Math.min(start + count, this.memory.length);
    for (let index = start; index < end; index++)
      this.memory[index] = (this.memory[index] & 0xff00) | code;
  }

  /** AH=0Eh. Writes `code` and advances the cursor, scrolling after the last row. */
  teletype(code: number): void {
    if (code === BACKSPACE) this.column = Math.max(0, this.column - 1);
    else if (code === CARRIAGE_RETURN) this.column = 0;
    else if (code === LINE_FEED) this.row++;
    else if (code !== BELL) {
      this.writeCharOnly(code);
      this.column++;
    }
    if (this.column === COLUMN_COUNT) this.setCursor(this.row + 1, 0);
    if (this.row === ROW_COUNT) {
      this.row--;
      this.scrollUp(1, Color.LightGrey, WHOLE_PAGE);
    }
  }

  /** AH=0Fh. */
  getMode(): { mode: number; columns: number; page: number } {
    return { mode: TEXT_MODE, columns: COLUMN_COUNT, page: 0 };
  }

  /** Returns `memory.length` if the cursor is out of range, so that writes are ignored. */
  private getCursorOffset(): number {
    const isOnPage =
      this.row >= 0 && this.row < ROW_COUNT && this.column >= 0 && this.column < COLUMN_COUNT;
    return isOnPage ? this.row * COLUMN_COUNT + this.column : this.memory.length;
  }

  /**
   * Copies row `row + direction * lineCount` to each row, or blanks it if that is outside `window`.
   */
  private scroll(
    direction: 1 | -1,
    lineCount: number,
    blankAttribute: Attribute,
    window: Rectangle,
  ): void {
    const { top, left } = window;
    const bottom = Math.min(window.bottom, ROW_COUNT - 1);
    const width = Math.min(window.right, COLUMN_COUNT - 1) - left + 1;
    if (width <= 0) return;
    const blankWord = (blankAttribute << 8) | SPACE;
    if (lineCount === 0 && width === COLUMN_COUNT) {
      this.memory.fill(blankWord, top * COLUMN_COUNT, (bottom + 1) * COLUMN_COUNT);
      return;
    }
    for (let row = direction > 0 ? top : bottom; row >= top && row <= bottom; row += direction) {
      const sourceRow = row + direction * lineCount;
      const sourceOffset = sourceRow * COLUMN_COUNT + left;
      const targetOffset = row * COLUMN_COUNT + left;
      const isInWindow = lineCount > 0 && sourceRow >= top && sourceRow <= bottom;
      if (isInWindow) this.memory.copyWithin(targetOffset, sourceOffset, sourceOffset + width);
      else this.memory.fill(blankWord, targetOffset, targetOffset + width);
    }
  }
}
