import { promises as fs, readFileSync } from 'node:fs';
import { checkRecordable, readReplay, recordTo } from '../../../src/store/files/replay-file';
import { formatReplay } from '../../../src/store/files/replay-format';
import { createTempFile } from '../../support/program';
import { createReplay, createScore } from '../../support/scores';

const replay = createReplay(createScore({ steps: 1000 }));

afterEach(() => jest.restoreAllMocks());

test('a replay whose keys were sorted can be recorded over', async () => {
  const entries = Object.entries(JSON.parse(formatReplay(replay))).sort();
  const path = createTempFile(JSON.stringify(Object.fromEntries(entries), null, 2));
  await recordTo(path, { ...replay, player: 'bob' });
  expect((await readReplay(path)).player).toBe('bob');
});

test('a text that only quotes a replay is not overwritten', async () => {
  const path = createTempFile(`My best game:\n${formatReplay(replay)}`);
  await expect(checkRecordable(path)).rejects.toThrow('not a replay');
});

test('the old replay stays if the new one cannot be flushed', async () => {
  const path = createTempFile(formatReplay(replay));
  const { writeFile } = fs;
  jest.spyOn(fs, 'writeFile').mockImplementation(async (file, text, options) => {
    await writeFile(file, text, options);
    if (options.flush) throw new Error('i/o error');
  });
  await expect(recordTo(path, { ...replay, player: 'bob' })).rejects.toThrow('i/o error');
  expect(readFileSync(path, 'utf8')).toBe(formatReplay(replay));
});
