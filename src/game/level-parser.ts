import { getOpenNeighbors, findReachableCells, getCellX, getCellY } from './board';
import { Level, buildTerrain } from './level';
import { MAX_SIZE } from './limits';
import { sanitizeName } from '../common/printable';
import { UsageError } from '../common/errors';

interface SourceLine {
  readonly number: number;
  readonly text: string;
}

/** An invalid level file. `line` is the 1-based line number of the error. */
export class LevelError extends UsageError {
  constructor(
    readonly line: number,
    reason: string,
  ) {
    super(reason);
  }
}

/**
 * Parses a bare drawing, or nSnake's format: a header, then a drawing between `start` and `end`.
 * Throws `LevelError` if `source` is malformed or the level is unplayable.
 */
export function parseLevel(source: string, defaultName: string, wrap = false): Level {
  const { level, drawing } = parseDrawing(source, defaultName);
  validatePlayable(level, drawing, wrap);
  return level;
}

/** Like `parseLevel`, but skips the playability check, which is expensive. */
export function parseDrawing(
  source: string,
  defaultName: string,
): { level: Level; drawing: SourceLine[] } {
  // Editors strip trailing whitespace, so it must not be significant.
  const lines = source
    .split(/\r\n?|\n/)
    .map((text, index) => ({ number: index + 1, text: text.trimEnd() }));
  const { header, drawing } = splitSections(lines);
  const name = sanitizeName(parseHeaderName(header)) || sanitizeName(defaultName);
  return { level: { name, rows: parseRows(drawing) }, drawing };
}

function splitSections(lines: SourceLine[]): { header: SourceLine[]; drawing: SourceLine[] } {
  const findKeyword = (keyword: string, afterIndex = -1): number =>
    lines.findIndex(
      ({ text }, index) => index > afterIndex && text.trim().toLowerCase() === keyword,
    );
  const start = findKeyword('start');
  if (start < 0) return { header: [], drawing: trimBlankLines(lines) };
  const end = findKeyword('end', start);
  if (end < 0) throw new LevelError(start + 1, 'this "start" has no "end" line after it');
  return {
    header: [...lines.slice(0, start), ...lines.slice(end + 1)],
    drawing: trimBlankLines(lines.slice(start + 1, end)),
  };
}

function trimBlankLines(lines: SourceLine[]): SourceLine[] {
  const isNonBlank = ({ text }: SourceLine): boolean => text !== '';
  return lines.slice(lines.findIndex(isNonBlank), lines.findLastIndex(isNonBlank) + 1);
}

function parseHeaderName(header: SourceLine[]): string {
  let name = '';
  for (const { number, text } of header) {
    if (/^\s*([#;]|$)/.test(text)) continue;
    const [key, ...value] = text.split('=');
    if (value.length === 0) {
      throw new LevelError(number, 'outside "start" and "end", a line is key = value or a comment');
    }
    if (key.trim().toLowerCase() === 'name') name = value.join('=');
  }
  return name;
}

function parseRows(drawing: SourceLine[]): string[] {
  const { width, height } = MAX_SIZE;
  const tooLargeMessage = `too large for the screen, which holds ${width}x${height}`;
  drawing.forEach(({ number, text }, y) => {
    const invalidMatch = /[^#.@* ]/u.exec(text);
    if (invalidMatch)
      throw new LevelError(
        number,
        describeInvalidCharacter(invalidMatch[0], invalidMatch.index, text),
      );
    if (text.length > width)
      throw new LevelError(number, `${text.length} columns is ${tooLargeMessage}`);
    if (y >= height) throw new LevelError(number, `${drawing.length} rows is ${tooLargeMessage}`);
  });
  const maxRowLength = Math.max(...drawing.map(({ text }) => text.length));
  return drawing.map(({ text }) => text.padEnd(maxRowLength).replaceAll(' ', '.'));
}

function describeInvalidCharacter(character: string, index: number, line: string): string {
  const location = `in column ${index + 1}`;
  if (character === '\t') return `a tab ${location}; use spaces or dots`;
  if ('\0\ufffd'.includes(character)) return 'this is not UTF-8 text; save the file as UTF-8';
  if (/[=;]|^#+ *\w\w[^#]*$/.test(line)) {
    return 'after a header or a comment, the drawing goes between "start" and "end" lines';
  }
  const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0');
  return `unknown character "${character}" (U+${code}) ${location}; use # . @ * or a space`;
}

function validatePlayable(level: Level, drawing: SourceLine[], wrap: boolean): void {
  const headLineNumbers = drawing.flatMap(({ number, text }) =>
    [...text.matchAll(/@/g)].map(() => number),
  );
  if (headLineNumbers.length === 0) {
    throw new LevelError(drawing[0]?.number ?? 1, 'the drawing has no @ for the head');
  }
  if (headLineNumbers.length > 1) {
    throw new LevelError(
      headLineNumbers[1],
      `a second @; the first is on line ${headLineNumbers[0]}`,
    );
  }

  const { board, start, fixedGems, foodSpawnCells } = buildTerrain(level, wrap);
  const [head] = start.body;
  if (getOpenNeighbors(board, head).length === 0)
    throw new LevelError(headLineNumbers[0], 'the @ is walled in');
  const reachable = findReachableCells(board, head);
  const unreachableGem = fixedGems.find((gem) => !reachable[gem]);
  if (unreachableGem !== undefined) {
    const reason = `the * in column ${getCellX(board, unreachableGem) + 1} cannot be reached from the @`;
    throw new LevelError(drawing[getCellY(board, unreachableGem)].number, reason);
  }
  if (fixedGems.length === 0 && foodSpawnCells.every((cell) => start.body.includes(cell))) {
    throw new LevelError(
      headLineNumbers[0],
      'every path from the @ is a dead end, so no gem can spawn',
    );
  }
}
