import { getSystemErrorMap } from 'node:util';

/** An invalid request. The message names the value and what is allowed. */
export class UsageError extends Error {
  readonly exitStatus: number = 2;

  constructor(
    message: string,
    /** A second line, for a list that is too long for the first. */
    readonly hint?: string,
  ) {
    super(message);
  }
}

/** A valid request for something that is not available now. */
export class UnavailableError extends UsageError {
  override readonly exitStatus = 1;
}

/** Returns the system's text for a failed call, such as "no space left on device". */
export function getErrorMessage(error: unknown): string {
  const { errno = 0, message } = error as NodeJS.ErrnoException; // Node throws only this shape
  return getSystemErrorMap().get(errno)?.[1] ?? message;
}

export function hasErrorCode(error: unknown, code: string): boolean {
  return typeof error === 'object' && error !== null && 'code' in error && error.code === code;
}
