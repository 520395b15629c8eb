import { escapeControlCodes } from '../common/printable';
import { formatCount } from '../common/format';
import { Clock, sleep, waitAtMost } from '../common/clock';
import { hasErrorCode } from '../common/errors';

const MAX_BUFFERED_BYTES = 256 * 1024;
const RETRY_DELAY_MS = 100;
/** The longest wait for buffered lines at shutdown. */
const FLUSH_TIMEOUT_MS = 1000;

/** Writes a prefix of `bytes` and resolves to its length, or rejects with EAGAIN if blocked. */
export type Sink = (bytes: Buffer) => Promise<number>;

/** A non-blocking server log. Lines beyond `MAX_BUFFERED_BYTES` are counted and dropped. */
export class Log {
  private bufferedLines: string[] = [];
  private bufferedBytes = 0;
  private droppedLineCount = 0;
  private pendingWrite?: Promise<void>;

  constructor(
    private readonly sink: Sink,
    private readonly clock: Clock,
  ) {}

  readonly writeEvent = (line: string): void => this.writeLine(addTimestamp(line));

  writeLine(line: string): void {
    const text = `${escapeControlCodes(line)}\n`;
    this.bufferedBytes += Buffer.byteLength(text);
    if (this.bufferedBytes > MAX_BUFFERED_BYTES) this.droppedLineCount++;
    else this.bufferedLines.push(text);
    // Deferred to a microtask, so that consecutive lines share one write.
    this.pendingWrite ??= Promise.resolve().then(() => this.writeAll());
  }

  /** Resolves to whether every line was written within `FLUSH_TIMEOUT_MS`. */
  async flush(): Promise<boolean> {
    if (this.pendingWrite) await waitAtMost(this.clock, FLUSH_TIMEOUT_MS, this.pendingWrite);
    return this.pendingWrite === undefined;
  }

  private async writeAll(): Promise<void> {
    while (this.bufferedBytes > 0) {
      const { bufferedLines, droppedLineCount } = this;
      [this.bufferedLines, this.bufferedBytes, this.droppedLineCount] = [[], 0, 0];
      const droppedLinesNotice = droppedLineCount
        ? `${addTimestamp(`dropped ${formatCount(droppedLineCount, 'line')} of this log`)}\n`
        : '';
      await this.write(Buffer.from(bufferedLines.join('') + droppedLinesNotice)).catch(() => {
        this.droppedLineCount += droppedLineCount + bufferedLines.length;
      });
    }
    this.pendingWrite = undefined;
  }

  private async write(bytes: Buffer): Promise<void> {
    for (let writtenByteCount = 0; writtenByteCount < bytes.length;) {
      try {
        writtenByteCount += await this.sink(bytes.subarray(writtenByteCount));
      } catch (error) {
        if (!hasErrorCode(error, 'EAGAIN')) throw error;
        await sleep(this.clock, RETRY_DELAY_MS);
      }
    }
  }
}

function addTimestamp(line: string): string {
  return `${new Date().toISOString()} ${line}`;
}
