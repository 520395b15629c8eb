import { uptime } from 'node:process';

export interface Clock {
  /** If set, games start on a multiple of this many milliseconds, so that their ticks coincide. */
  readonly tickAlignmentMs?: number;
  /** Returns monotonic time in milliseconds. */
  now(): number;
  /** Calls `callback` once at `timeMs`. Returns a function that cancels the call. */
  scheduleAt(timeMs: number, callback: () => void): () => void;
}

/** The first use of `performance.now` would load modules, and delay the first frame. */
export function getMonotonicMs(): number {
  return uptime() * 1000;
}

/** Calls `callback` once after `delayMs`. Returns a function that cancels the call. */
export function scheduleAfter(clock: Clock, delayMs: number, callback: () => void): () => void {
  return clock.scheduleAt(clock.now() + delayMs, callback);
}

export function sleep(clock: Clock, delayMs: number): Promise<void> {
  return new Promise((resolve) => scheduleAfter(clock, delayMs, resolve));
}

/** Resolves when `promise` does, or after `timeoutMs` if that is sooner. */
export async function waitAtMost(
  clock: Clock,
  timeoutMs: number,
  promise: Promise<unknown>,
): Promise<void> {
  const timeout = Promise.withResolvers<void>();
  const cancel = scheduleAfter(clock, timeoutMs, timeout.resolve);
  await Promise.race([promise, timeout.promise]).finally(cancel);
}
