import { getErrorMessage } from '../common/errors';

const RETRY_INTERVAL_MS = 2000;
/** Bounds the memory of a server whose disk never recovers. The oldest write is dropped. */
const MAX_FAILED_WRITES = 20_000;

/** A write that failed. Its message reads "Score not saved: no space left on device". */
export class SaveError extends Error {
  constructor(subject: string, cause: unknown) {
    super(`${subject} not saved: ${getErrorMessage(cause)}`, { cause });
  }
}

interface Write {
  readonly subject: string;
  /** Must be idempotent. */
  readonly run: () => Promise<unknown>;
}

/** Orders the writes that share a key, and retries a failed one until a newer one replaces it. */
export class WriteQueue {
  private readonly running = new Map<string, Promise<unknown>>();
  private readonly failed = new Map<string, Write>();
  private retryTimer?: NodeJS.Timeout;
  private isStopped = false;

  /** Settles with the first attempt. It rejects with a `SaveError` that names `subject`. */
  async submit<Value>(key: string, subject: string, run: () => Promise<Value>): Promise<Value> {
    this.failed.delete(key);
    const attempt = this.running.get(key)?.then(run, run) ?? run();
    this.running.set(key, attempt);
    try {
      return await attempt;
    } catch (error) {
      if (this.running.get(key) === attempt) this.scheduleRetry(key, { subject, run });
      throw error instanceof SaveError ? error : new SaveError(subject, error);
    } finally {
      if (this.running.get(key) === attempt) this.running.delete(key);
    }
  }

  /** Waits for every write, and retries each that failed. Returns the remaining errors. */
  async flush(): Promise<string[]> {
    while (this.running.size > 0) await Promise.allSettled(this.running.values());
    const messages = new Set<string>();
    for (const [key, write] of [...this.failed]) {
      // A newer write may have replaced this one meanwhile.
      if (this.failed.get(key) !== write) continue;
      await this.submit(key, write.subject, write.run).catch((error) =>
        messages.add(getErrorMessage(error)),
      );
    }
    return [...messages];
  }

  stopRetries(): void {
    this.isStopped = true;
    clearTimeout(this.retryTimer);
  }

  private scheduleRetry(key: string, write: Write): void {
    this.failed.set(key, write);
    const [oldestKey] = this.failed.keys();
    if (this.failed.size > MAX_FAILED_WRITES) this.failed.delete(oldestKey);
    this.startRetryTimer();
  }

  private startRetryTimer(): void {
    if (this.isStopped) return;
    this.retryTimer ??= setTimeout(() => void this.retryFailed(), RETRY_INTERVAL_MS).unref();
  }

  /** Stops at the first failure, which moves that write to the end and restarts the timer. */
  private async retryFailed(): Promise<void> {
    this.retryTimer = undefined;
    try {
      for (const [key, { subject, run }] of this.failed) {
        if (!this.isStopped) await this.submit(key, subject, run);
      }
    } catch {
      // The write's first attempt has reported the error.
      this.startRetryTimer();
    }
  }
}
