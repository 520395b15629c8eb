import { stripVTControlCharacters } from 'node:util';
import { escapeControlCodes } from '../common/printable';

const MAX_LENGTH = 4096;
const MAX_LINE_COUNT = 20;

/** The end of a text stream, in bounded memory. */
export class OutputTail {
  private text = '';

  append(chunk: string): void {
    this.text = (this.text + chunk).slice(-MAX_LENGTH);
  }

  /** Returns the last non-empty lines, safe to print on a terminal. */
  listLines(): string[] {
    const lines = stripVTControlCharacters(this.text).match(/[^\r\n]+/g) ?? [];
    return lines
      .slice(-MAX_LINE_COUNT)
      .map((line) => escapeControlCodes(line.replaceAll('\t', '    ')));
  }
}
