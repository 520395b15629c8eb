/** A `Clock` that `jest.advanceTimersByTime` advances. It needs `jest.useFakeTimers()`. */
export const jestClock = {
  now: () => Date.now(),
  scheduleAt(timeMs, callback) {
    const timer = setTimeout(callback, timeMs - Date.now());
    return () => clearTimeout(timer);
  },
};
