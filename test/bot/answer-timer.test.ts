import { AnswerTimer } from '../../src/bot/answer-timer';
import { FakeClock } from '../support/scene';

function startTimer(timeoutMs) {
  const fixture = { clock: new FakeClock(), isPaused: false, onTimeout: jest.fn() };
  fixture.timer = new AnswerTimer(fixture.clock, () => fixture.isPaused, fixture.onTimeout);
  fixture.timer.start(timeoutMs);
  return fixture;
}

test('each answer has the whole timeout', async () => {
  const { clock, timer, onTimeout } = startTimer(1000);
  await clock.advanceTime(990);
  timer.stop();
  timer.start(1000);
  await clock.advanceTime(999);
  expect(onTimeout).not.toHaveBeenCalled();
  await clock.advanceTime(1);
  expect(onTimeout).toHaveBeenCalledTimes(1);
});

test('a stopped timer schedules no more checks', async () => {
  const { clock, timer } = startTimer(1000);
  timer.stop();
  await clock.advanceTime(100);
  expect(clock.timers.size).toBe(0);
});

test('paused time does not count', async () => {
  const fixture = startTimer(1000);
  fixture.isPaused = true;
  await fixture.clock.advanceTime(5000);
  fixture.isPaused = false;
  await fixture.clock.advanceTime(950);
  expect(fixture.onTimeout).not.toHaveBeenCalled();
  await fixture.clock.advanceTime(50);
  expect(fixture.onTimeout).toHaveBeenCalled();
});

test('time in which the process was stopped does not count', async () => {
  const { clock, onTimeout } = startTimer(1000);
  clock.time += 60_000;
  await clock.advanceTime(500);
  expect(onTimeout).not.toHaveBeenCalled();
});
