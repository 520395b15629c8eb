import { BatchingClock } from '../../src/server/batching-clock';
import { FakeClock } from '../support/scene';

function createClocks() {
  const [base, errors] = [new FakeClock(), []];
  return { base, errors, clock: new BatchingClock(base, (error) => errors.push(error.message)) };
}

test('callbacks due in the same millisecond share a timer, and an exception in one does not skip the others', async () => {
  const { base, clock, errors } = createClocks();
  const calls = [];
  clock.scheduleAt(100.2, () => {
    throw new Error('first');
  });
  clock.scheduleAt(99.9, () => calls.push('second'));
  const cancel = clock.scheduleAt(100, () => calls.push('cancelled'));
  cancel();
  expect(base.timers.size).toBe(1);
  await base.advanceTime(100);
  expect(calls).toEqual(['second']);
  expect(errors).toEqual(['first']);
});

test('cancelling the last callback cancels the timer', () => {
  const { base, clock } = createClocks();
  clock.scheduleAt(100, () => {})();
  expect(base.timers.size).toBe(0);
});
