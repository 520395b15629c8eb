import { Color } from '../screen/attribute';
import { COLUMN_COUNT, ROW_COUNT } from '../screen/screen';
import { Capabilities } from './capabilities';
import { SgrState, getSgrState } from './palette';
import {
  SGR_DEFAULT_FOREGROUND,
  ERASE_SCREEN,
  moveDown,
  moveRight,
  moveTo,
  SGR_RESET,
  mergeSgr,
} from './sequences';
import { getGlyphLookup, GlyphLookup, StyledGlyph } from './styled-glyphs';

export interface WindowSize {
  readonly columns: number;
  readonly rows: number;
}

/** An 80x24 window minus tmux's status line. No board has a cell in the last two screen rows. */
export const MIN_WINDOW_SIZE: WindowSize = { columns: COLUMN_COUNT, rows: ROW_COUNT - 2 };

const MIN_ABSOLUTE_MOVE_LENGTH = moveTo(0, 0).length;
/** A frame with more runs is a full redraw, which is faster to render in screen order. */
const MAX_GROUPED_RUN_COUNT = 64;
/** Differs from every word that the game draws, because its blink bit is set. */
const UNKNOWN_WORD = 0xffff;
const WORDS_PER_BLOCK = 4;

/**
 * The runs of the frame being rendered. A run is equal, changed words in one row, from its start
 * index to its end index (exclusive). Rendering is synchronous, so all renderers share these.
 */
const runStarts = new Uint16Array(COLUMN_COUNT * ROW_COUNT);
const runEnds = new Uint16Array(COLUMN_COUNT * ROW_COUNT);

export function isLargeEnough({ columns, rows }: WindowSize): boolean {
  return columns >= MIN_WINDOW_SIZE.columns && rows >= MIN_WINDOW_SIZE.rows;
}

/** Converts changes in video memory to terminal output. An instance serves one window size. */
export class DiffRenderer {
  private readonly sentWords = new Uint16Array(COLUMN_COUNT * ROW_COUNT).fill(UNKNOWN_WORD);
  private readonly sentBlocks = viewAsBlocks(this.sentWords);
  private readonly getStyledGlyph: GlyphLookup;
  private readonly top: number;
  private readonly left: number;
  private readonly cellCount: number;
  /** The last argument of `renderFrame`, and its view. */
  private memory?: Uint16Array;
  private memoryBlocks = this.sentBlocks;
  private isFirstFrame = true;
  private foreground = '';
  private background = '';
  /** The last glyph sent, unless an SGR sequence has followed it. */
  private lastGlyph?: StyledGlyph;
  /** The index of the cell under the terminal's cursor, or -1 if it is unknown. */
  private cursorIndex = -1;

  constructor(
    private readonly capabilities: Capabilities,
    private readonly size: WindowSize,
  ) {
    this.getStyledGlyph = getGlyphLookup(capabilities);
    this.top = Math.max(0, (size.rows - ROW_COUNT) >> 1);
    this.left = (size.columns - COLUMN_COUNT) >> 1;
    this.cellCount = isLargeEnough(size) ? COLUMN_COUNT * Math.min(ROW_COUNT, size.rows) : 0;
  }

  renderFrame(memory: Uint16Array): string {
    let output = this.isFirstFrame ? this.renderClearScreen() : '';
    const runCount = this.collectChangedRuns(memory);
    if (runCount <= MAX_GROUPED_RUN_COUNT) return output + this.renderGroupedRuns(runCount);
    for (let run = 0; run < runCount; run++) output += this.renderRun(runStarts[run], runEnds[run]);
    return output;
  }

  /** Returns the output that moves the cursor to a screen position, if that position is visible. */
  moveCursor(row: number, column: number): string {
    const index = row * COLUMN_COUNT + column;
    const isVisible = row >= 0 && column >= 0 && column < COLUMN_COUNT && index < this.cellCount;
    if (!isVisible || index === this.cursorIndex) return '';
    const move = this.getShortestMove(index);
    this.cursorIndex = index;
    this.lastGlyph = undefined;
    return move;
  }

  /** An SGR sequence is longer than a cursor move, so each pass renders the runs of one color. */
  private renderGroupedRuns(runCount: number): string {
    let output = '';
    while (runCount > 0) {
      const { foreground, background } = this;
      let deferredCount = 0;
      for (let run = 0; run < runCount; run++) {
        const start = runStarts[run];
        const styledGlyph = this.getStyledGlyph(this.sentWords[start]);
        // A space needs no foreground color. Deferring it with the preceding run saves a move.
        const isForegroundUsable = styledGlyph.foreground
          ? styledGlyph.foreground === foreground
          : deferredCount === 0 || runEnds[deferredCount - 1] !== start;
        if (isForegroundUsable && styledGlyph.background === background) {
          output += this.renderRun(start, runEnds[run]);
        } else {
          runStarts[deferredCount] = start;
          runEnds[deferredCount++] = runEnds[run];
        }
      }
      runCount = deferredCount;
      if (runCount > 0)
        output += this.setSgrState(this.getStyledGlyph(this.sentWords[runStarts[0]]));
    }
    return output;
  }

  /** Copies the changed words of `memory` to `sentWords`, stores their runs, and counts them. */
  private collectChangedRuns(memory: Uint16Array): number {
    if (memory !== this.memory) [this.memory, this.memoryBlocks] = [memory, viewAsBlocks(memory)];
    const { sentWords, sentBlocks, memoryBlocks } = this;
    const blockCount = this.cellCount / WORDS_PER_BLOCK;
    let runCount = 0;
    for (let block = 0; block < blockCount; block++) {
      if (memoryBlocks[block] === sentBlocks[block]) continue;
      for (let start = block * WORDS_PER_BLOCK; start < (block + 1) * WORDS_PER_BLOCK; start++) {
        const word = memory[start];
        if (word === sentWords[start]) continue;
        const rowEnd = start - (start % COLUMN_COUNT) + COLUMN_COUNT;
        let end = start;
        while (end < rowEnd && memory[end] === word && sentWords[end] !== word)
          sentWords[end++] = word;
        runStarts[runCount] = start;
        runEnds[runCount++] = end;
      }
    }
    return runCount;
  }

  /** Not every terminal erases with the current background, so spaces are still written. */
  private renderClearScreen(): string {
    this.isFirstFrame = false;
    const sgrState = getSgrState(Color.LightGrey, this.capabilities);
    const output = SGR_RESET + this.setSgrState(sgrState) + ERASE_SCREEN;
    return isLargeEnough(this.size) ? output : output + renderTooSmallNotice(this.size);
  }

  private renderRun(start: number, end: number): string {
    const styledGlyph = this.getStyledGlyph(this.sentWords[start]);
    const { glyph } = styledGlyph;
    const sgr = this.setSgrState(styledGlyph);
    const mustSeparate =
      start === this.cursorIndex && this.lastGlyph && canOverlap(this.lastGlyph, styledGlyph);
    const move = mustSeparate ? this.separateGlyphs(start, glyph) : this.getShortestMove(start);
    this.lastGlyph = styledGlyph;
    // Terminals differ on where the cursor is after their last column.
    this.cursorIndex = end % COLUMN_COUNT === 0 ? -1 : end;
    return move + sgr + (end - start === 1 ? glyph : glyph.repeat(end - start));
  }

  /** tmux drops a zero-distance cursor move, but forwards a space's foreground color. */
  private separateGlyphs(start: number, glyph: string): string {
    if (glyph !== ' ' || !this.foreground) return this.getAbsoluteMove(start);
    return this.setSgrState({ foreground: SGR_DEFAULT_FOREGROUND, background: this.background });
  }

  private getShortestMove(start: number): string {
    const { cursorIndex } = this;
    if (start === cursorIndex) return '';
    if (cursorIndex < 0) return this.getAbsoluteMove(start);
    const relative =
      moveDown(Math.floor(start / COLUMN_COUNT) - Math.floor(cursorIndex / COLUMN_COUNT)) +
      moveRight((start % COLUMN_COUNT) - (cursorIndex % COLUMN_COUNT));
    if (relative.length <= MIN_ABSOLUTE_MOVE_LENGTH) return relative;
    const absolute = this.getAbsoluteMove(start);
    return relative.length < absolute.length ? relative : absolute;
  }

  private getAbsoluteMove(start: number): string {
    return moveTo(this.top + Math.floor(start / COLUMN_COUNT), this.left + (start % COLUMN_COUNT));
  }

  private setSgrState({ foreground, background }: SgrState): string {
    const sgr = mergeSgr(
      background === this.background ? '' : background,
      foreground === this.foreground ? '' : foreground,
    );
    if (sgr) this.lastGlyph = undefined;
    this.background = background;
    this.foreground = foreground || this.foreground;
    return sgr;
  }
}

/**
 * xterm clips a run of text only at its ends, so an overhanging glyph leaves pixels in the
 * adjacent cell unless an escape sequence separates `left` from `right`.
 */
function canOverlap(left: StyledGlyph, right: StyledGlyph): boolean {
  return (left.isOverhanging || right.isOverhanging) && left.glyph !== right.glyph;
}

/** Returns a view of `words` for comparing `WORDS_PER_BLOCK` words at a time. */
function viewAsBlocks(words: Uint16Array): BigInt64Array {
  return new BigInt64Array(words.buffer);
}

function renderTooSmallNotice({ columns, rows }: WindowSize): string {
  const lines = [
    `Needs ${MIN_WINDOW_SIZE.columns}x${MIN_WINDOW_SIZE.rows}`,
    `This is ${columns}x${rows}`,
    'Enlarge the window',
  ].slice(0, rows);
  const top = (rows - lines.length) >> 1;
  const renderLine = (line: string, index: number): string =>
    moveTo(top + index, Math.max(0, (columns - line.length) >> 1)) + line.slice(0, columns);
  return lines.map(renderLine).join('');
}
