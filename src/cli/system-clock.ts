import { Clock, getMonotonicMs } from '../common/clock';

/** A timer that fires later than this is deferred until pending input and signals are handled. */
const DEFER_THRESHOLD_MS = 3;
/** A timer this late may follow SIGSTOP. It waits `RESUME_DELAY_MS`: any thread may get SIGCONT. */
const SUSPEND_THRESHOLD_MS = 100;
const RESUME_DELAY_MS = 25;

export const systemClock: Clock = {
  now: getMonotonicMs,
  scheduleAt(timeMs, callback) {
    let immediate: NodeJS.Immediate | undefined;
    const handleTimeout = (): void => {
      const lateMs = getMonotonicMs() - timeMs;
      if (lateMs > SUSPEND_THRESHOLD_MS) timer = setTimeout(callback, RESUME_DELAY_MS);
      else if (lateMs > DEFER_THRESHOLD_MS) immediate = setImmediate(callback);
      else callback();
    };
    let timer = setTimeout(handleTimeout, Math.max(1, Math.round(timeMs - getMonotonicMs())));
    return () => {
      clearTimeout(timer);
      clearImmediate(immediate);
    };
  },
};
