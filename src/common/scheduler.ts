import { getMonotonicMs } from './clock';

/** A long computation. Each `yield` is a point at which it can be suspended or cancelled. */
export type Work<Result> = Generator<void, Result>;

export function runToCompletion<Result>(work: Work<Result>): Result {
  for (;;) {
    const step = work.next();
    if (step.done) return step.value;
  }
}

/** Decides when work runs. */
export type WorkRunner = <Result>(work: Work<Result>) => Promise<Result>;

export const runImmediately: WorkRunner = (work) => Promise.try(() => runToCompletion(work));

interface Task {
  /** Runs the work to its next `yield`. Returns true once the task has settled. */
  advance(): boolean;
}

/**
 * Runs background work between timers and I/O. All tasks share one budget for each turn of the
 * event loop, and clients take turns, so the number of tasks delays no game.
 */
export class Scheduler {
  /** By client, in the order in which they are served next. */
  private readonly queues = new Map<object, Task[]>();

  constructor(private readonly budgetMs = 2) {}

  /** Rejects with `signal.reason` if `signal` is aborted before the work finishes. */
  run<Result>(client: object, work: Work<Result>, signal?: AbortSignal): Promise<Result> {
    const { promise, resolve, reject } = Promise.withResolvers<Result>();
    if (this.queues.size === 0) setImmediate(this.runSlice);
    this.queues.getOrInsert(client, []).push({
      advance() {
        try {
          signal?.throwIfAborted();
          const step = work.next();
          if (step.done) resolve(step.value);
          return step.done === true;
        } catch (error) {
          reject(error);
          return true;
        }
      },
    });
    return promise;
  }

  /** Resolves at the client's next turn, so that what it then does delays others only once. */
  waitForTurn(client: object): Promise<void> {
    return this.run(client, (function* () {})());
  }

  private readonly runSlice = (): void => {
    const deadlineMs = getMonotonicMs() + this.budgetMs;
    const [[client, tasks]] = this.queues;
    // A slice ends when a task settles, because its caller then runs outside the budget.
    let hasSettled: boolean;
    do hasSettled = tasks[0].advance();
    while (!hasSettled && getMonotonicMs() < deadlineMs);
    if (hasSettled) tasks.shift();
    this.queues.delete(client);
    if (tasks.length > 0) this.queues.set(client, tasks);

    if (this.queues.size > 0) setImmediate(this.runSlice);
  };
}
