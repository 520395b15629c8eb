import { Clock } from '../common/clock';

interface Batch {
  readonly callbacks: Set<() => void>;
  readonly cancel: () => void;
}

/**
 * Runs all callbacks of one millisecond from a single timer. With aligned ticks, the server wakes
 * once for many games, which costs much less than waking for each.
 */
export class BatchingClock implements Clock {
  readonly tickAlignmentMs = 10;
  readonly now: () => number;
  private readonly batches = new Map<number, Batch>();

  constructor(
    private readonly clock: Clock,
    private readonly onError: (error: unknown) => void,
  ) {
    this.now = () => clock.now();
  }

  scheduleAt(timeMs: number, callback: () => void): () => void {
    const batchMs = Math.round(timeMs);
    const batch = this.batches.getOrInsertComputed(batchMs, this.createBatch);
    batch.callbacks.add(callback);
    return () => {
      batch.callbacks.delete(callback);
      if (batch.callbacks.size > 0 || this.batches.get(batchMs) !== batch) return;
      this.batches.delete(batchMs);
      batch.cancel();
    };
  }

  private readonly createBatch = (batchMs: number): Batch => {
    const callbacks = new Set<() => void>();
    const cancel = this.clock.scheduleAt(batchMs, () => {
      this.batches.delete(batchMs);
      for (const callback of callbacks) {
        try {
          callback();
        } catch (error) {
          this.onError(error);
        }
      }
    });
    return { callbacks, cancel };
  };
}
