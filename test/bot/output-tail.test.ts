import { OutputTail } from '../../src/bot/output-tail';

test('only the last 4096 characters are stored', () => {
  const tail = new OutputTail();
  tail.append('a'.repeat(10_000));
  tail.append('b'.repeat(4095));
  expect(tail.listLines()).toEqual([`a${'b'.repeat(4095)}`]);
});
