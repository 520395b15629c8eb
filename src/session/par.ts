import { computePar, hasPar } from '../autopilot/par';
import { Setup } from '../game/setup';
import { Session } from './session';

/** Computes a board's par in the background. Disposing it cancels the work, unless `isRetained`. */
export class ParTask implements Disposable {
  /** Undefined until it is computed, and for a board with no par. */
  par?: number;
  /** Resolves when the work has finished or been cancelled. */
  readonly done: Promise<void>;
  /** Set it for a win, whose stored score needs its par. */
  isRetained = false;
  private readonly controller = new AbortController();

  constructor(
    { runInBackground }: Pick<Session, 'runInBackground'>,
    setup: Setup,
    onPar: (par: number) => void,
  ) {
    const { signal } = this.controller;
    const work = hasPar(setup)
      ? runInBackground(computePar(setup), signal)
      : Promise.resolve(undefined);
    this.done = work.then(
      (par) => {
        this.par = par;
        if (par) onPar(par);
      },
      (error: unknown) => {
        if (!signal.aborted) throw error;
      },
    );
  }

  [Symbol.dispose](): void {
    if (!this.isRetained) this.controller.abort();
  }
}
