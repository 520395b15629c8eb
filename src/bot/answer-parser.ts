import { escapeControlCodes } from '../common/printable';
import { Direction, DIRECTIONS } from '../game/direction';

/** Bounds the buffer for an incomplete line. */
const MAX_LINE_LENGTH = 1024;
const MAX_QUOTE_LENGTH = 60;
const LINE_END_PATTERN = /\r\n?|\n/;
const EXPECTED_ANSWERS = 'expected up, down, left or right';

/** Parses a bot's standard output, which must be exactly one line for each state. */
export class AnswerParser {
  /** The output since the last line end. */
  incompleteLine = '';
  /** The LF of a CRLF can arrive in a later chunk than its CR. */
  private isAfterCarriageReturn = false;

  /**
   * Returns the answer that `chunk` completes, if any. Throws for output that violates the protocol,
   * which is any output unless `isAnswerExpected`.
   */
  parseChunk(chunk: string, isAnswerExpected: boolean): Direction | undefined {
    const startIndex = this.isAfterCarriageReturn && chunk.startsWith('\n') ? 1 : 0;
    this.isAfterCarriageReturn = chunk.endsWith('\r');
    const text = this.incompleteLine + chunk.slice(startIndex);
    if (!isAnswerExpected) return rejectExtraOutput(text);

    const lineEnd = LINE_END_PATTERN.exec(text);
    this.incompleteLine = lineEnd ? '' : text;
    if (this.incompleteLine.length > MAX_LINE_LENGTH)
      throw new Error(
        `wrote over ${MAX_LINE_LENGTH} characters with no line end: ${quoteText(text)}`,
      );
    if (!lineEnd) return undefined;

    const direction = parseDirection(text.slice(0, lineEnd.index));
    rejectExtraOutput(text.slice(lineEnd.index + lineEnd[0].length));
    return direction;
  }
}

/** Returns `text` in quotes, truncated and with its control codes escaped. */
export function quoteText(text: string): string {
  let quoted = '';
  for (const character of text) {
    if (quoted.length >= MAX_QUOTE_LENGTH) return `"${quoted}..."`;
    quoted += escapeControlCodes(character);
  }
  return `"${quoted}"`;
}

function parseDirection(line: string): Direction {
  const name = line.toLowerCase();
  const direction = DIRECTIONS.find((candidate) => candidate === name);
  if (direction) return direction;
  throw new Error(`answered ${quoteText(line)}; ${EXPECTED_ANSWERS}`);
}

function rejectExtraOutput(text: string): undefined {
  if (text === '') return;
  const [line] = text.split(LINE_END_PATTERN, 1);
  throw new Error(
    `wrote an extra line, ${quoteText(line)}; it must read one state before each answer, and log only to standard error`,
  );
}
