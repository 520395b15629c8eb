import { closeSync, openSync, readSync } from 'node:fs';

/** A batch is one transaction, which rewrites most index pages, so small batches are slow. */
const BATCH_BYTES = 4 * 1024 * 1024;

export interface LineBatch {
  /** One character a byte, so that a line in any encoding can be written back unchanged. */
  readonly rawLines: string[];
  /** Counted from 1. */
  readonly firstLineNumber: number;
  readonly endOffset: number;
}

/** Reads a file of any size in bounded memory, including what is appended meanwhile. */
export function* readLineBatches(path: string): Generator<LineBatch> {
  using cleanup = new DisposableStack();
  const file = cleanup.adopt(openSync(path, 'r'), closeSync);
  const buffer = Buffer.allocUnsafe(BATCH_BYTES);
  for (let [partialLine, firstLineNumber, endOffset] = ['', 1, 0]; ;) {
    const byteCount = readSync(file, buffer);
    const rawLines = (partialLine + buffer.toString('latin1', 0, byteCount)).split('\n');
    if (byteCount > 0) partialLine = rawLines.pop() ?? '';
    yield { rawLines, firstLineNumber, endOffset: (endOffset += byteCount) };
    if (byteCount === 0) return;
    firstLineNumber += rawLines.length;
  }
}

export function decodeUtf8(rawLine: string): string {
  return /[\x80-\xff]/.test(rawLine) ? Buffer.from(rawLine, 'latin1').toString() : rawLine;
}
