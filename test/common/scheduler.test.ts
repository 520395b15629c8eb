import { setImmediate } from 'node:timers/promises';
import { Scheduler } from '../../src/common/scheduler';

function* logSteps(log, name, stepCount) {
  for (let step = 0; step < stepCount; step++) {
    log.push(name);
    yield;
  }
  return name;
}

test('clients take turns, however many tasks each has', async () => {
  const scheduler = new Scheduler(0);
  const [greedy, modest, log] = [{}, {}, []];
  const tasks = [greedy, greedy, greedy].map((client) =>
    scheduler.run(client, logSteps(log, 'g', 2)),
  );
  await Promise.all([...tasks, scheduler.run(modest, logSteps(log, 'm', 2))]);
  expect(log.join('')).toBe('gmgmgggg');
});

test('all tasks share one budget for each turn of the event loop', async () => {
  const scheduler = new Scheduler(0);
  const log = [];
  for (let count = 0; count < 24; count++) void scheduler.run({}, logSteps(log, 'x', 1));
  await setImmediate();
  expect(log).toHaveLength(1);
});

test('an aborted task does no more work, and the others finish', async () => {
  const scheduler = new Scheduler(0);
  const [controller, log] = [new AbortController(), []];
  const aborted = scheduler.run({}, logSteps(log, 'a', 1000), controller.signal);
  const other = scheduler.run({}, logSteps([], 'b', 3));
  await setImmediate();
  controller.abort(new Error('left'));
  await expect(aborted).rejects.toThrow('left');
  expect(await other).toBe('b');
  expect(log).toEqual(['a']);
});
