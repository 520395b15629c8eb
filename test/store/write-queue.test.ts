import { WriteQueue } from '../../src/store/write-queue';

let queue, written, isDiskFull;
beforeEach(() => {
  jest.useFakeTimers();
  [queue, written, isDiskFull] = [new WriteQueue(), [], true];
});
afterEach(() => jest.useRealTimers());

const submitWrite = (key, value) =>
  queue.submit(key, 'Score', async () => {
    if (isDiskFull) throw new Error('no space left on device');
    written.push(value);
  });

test('failed writes are retried until they succeed, and only the newest of each key', async () => {
  await expect(submitWrite('a', 'a1')).rejects.toThrow('Score not saved: no space left on device');
  await Promise.allSettled([submitWrite('a', 'a2'), submitWrite('b', 'b1')]);
  await jest.advanceTimersByTimeAsync(10_000);
  isDiskFull = false;
  await jest.advanceTimersByTimeAsync(10_000);
  expect(written.sort()).toEqual(['a2', 'b1']);
});

test('flush reports the writes that still fail, and retries them again later', async () => {
  await submitWrite('a', 'a1').catch(() => {});
  expect(await queue.flush()).toEqual(['Score not saved: no space left on device']);
  isDiskFull = false;
  expect(await queue.flush()).toEqual([]);
  expect(written).toEqual(['a1']);
});
