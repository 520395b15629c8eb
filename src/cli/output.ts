import { write } from 'node:fs';
import { Writable } from 'node:stream';
import { promisify } from 'node:util';
import { CommanderError } from 'commander';
import { escapeControlCodes, toUnicodeEscape } from '../common/printable';
import { getErrorMessage, hasErrorCode, UsageError } from '../common/errors';
import { toAscii } from '../terminal/ascii';

export function flushStream(stream: Writable): Promise<unknown> {
  return new Promise((resolve) => stream.write('', resolve));
}

/** Standard output, with Node's private handle. */
export type Stdout = NodeJS.WriteStream & {
  _handle?: { fd: number; setBlocking(isBlocking: boolean): void };
};

/**
 * Node writes to a terminal synchronously, so a stopped terminal would block the event loop,
 * and with it keys and signals. No public API changes that.
 */
export function setNonBlocking(stream: Stdout): void {
  if (!isSharedTerminal(stream)) stream._handle?.setBlocking(false);
}

/**
 * Returns whether Node could not reopen the terminal, as after `su`. Its open file description is
 * then shared with the shell, and must stay in blocking mode.
 */
export function isSharedTerminal(stream: Stdout): boolean {
  return stream.isTTY && stream._handle?.fd === 1;
}

/**
 * Returns a function that writes a prefix of `bytes` to standard output from the thread pool, and
 * resolves to its length. With `process.stdout`, a stopped terminal would block every game.
 */
export function createStdoutSink(): (bytes: Buffer) => Promise<number> {
  const { stdout } = process;
  const isWindowsConsole = process.platform === 'win32' && stdout.isTTY;
  // Node cannot exit while one of its threads is blocked in a write.
  setNonBlocking(stdout);
  return async (bytes) => {
    // A Windows console decodes raw bytes by its code page; only `stdout.write` sends it Unicode.
    // That call blocks, so it follows a write of the ASCII prefix, which waits out any suspension.
    const nonAsciiIndex = isWindowsConsole ? bytes.findIndex((byte) => byte > 0x7f) : -1;
    if (nonAsciiIndex === 0) {
      stdout.write(bytes);
      return bytes.length;
    }
    const prefix = nonAsciiIndex < 0 ? bytes : bytes.subarray(0, nonAsciiIndex);
    return (await promisify(write)(stdout.fd, prefix)).bytesWritten;
  };
}

/** Writes `chunks` to standard output with back-pressure. Returns early on EPIPE. */
export async function printAll(chunks: Iterable<string> | AsyncIterable<string>): Promise<void> {
  for await (const chunk of chunks) {
    const error = await new Promise((resolve) => process.stdout.write(chunk, resolve));
    if (hasErrorCode(error, 'EPIPE')) return;
    if (error) throw new Error(`cannot write the output: ${getErrorMessage(error)}`);
  }
}

/** Converts `text` to ASCII unless `unicode` is set: losslessly, with escapes, if `isJson`. */
export function encodeForTerminal(text: string, unicode: boolean, isJson: boolean): string {
  return unicode ? text : text.replace(/[^\0-~]/g, isJson ? toUnicodeEscape : toAscii);
}

/** Commander throws after `--help` and `--version` too. */
function isSuccessfulExit(error: unknown): boolean {
  return error instanceof CommanderError && error.exitCode === 0;
}

export function getExitStatus(error: unknown): number {
  if (isSuccessfulExit(error)) return 0;
  return error instanceof UsageError ? error.exitStatus : 1;
}

/** Formats `error` as one or two lines, with no stack trace and no control codes. */
export function formatError(error: unknown): string {
  if (isSuccessfulExit(error)) return '';
  const message = escapeControlCodes(error instanceof Error ? error.message : String(error));
  const hint = error instanceof UsageError && error.hint ? `${error.hint}\n` : '';
  return `snake-tui: ${message}\n${hint}`;
}

/** Prints one line that may hold users' text. */
export function printLine(line: string): Promise<void> {
  return printAll([`${escapeControlCodes(line)}\n`]);
}
