import { existsSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { generateScoreReport } from '../../src/cli/commands/scores';
import { runCommand } from '../support/program';
import { createReplay, createScore, formatJsonLines } from '../support/scores';
import { openStoreWithScores } from '../support/store';
import { createTempDirectory } from '../support/directories';

const formatReport = (store, options) =>
  [...generateScoreReport(store, { unicode: true, ...options })].join('');

test('the text report has one row per player, and a par column where a leaderboard has par', async () => {
  const { store } = openStoreWithScores([
    createScore({ mode: 'apples' }),
    ...Array(11).fill(createScore({ outcome: 'won', par: 90 })),
    createScore({ name: 'bob', guest: true, score: 10 }),
  ]);
  expect(formatReport(store).split('\n')).toEqual([
    'Gems: 38x22, 10 gems, speed 10 (12 games)',
    'Rank    Score    Steps      Par  Date        Name',
    '   1       50      100       90  2027-01-02  ada',
    '   2       10      100           2027-01-02  bob (guest)',
    '',
    'Apples: 38x22, 10 apples, speed 10 (1 game)',
    'Rank    Score    Steps  Date        Name',
    '   1       50      100  2027-01-02  ada',
    '',
  ]);
  expect(formatReport(store, { mode: 'apples' })).toMatch(/^Apples.*\n.*\n.*\n$/);
  expect(formatReport(store, { mode: 'daily' })).toBe('No daily scores yet.\n');
});

test('the JSON report has every score, with its game rank and replay path', async () => {
  const { store, directory } = openStoreWithScores([
    createScore({ mode: 'apples' }),
    createScore({ score: 10 }),
  ]);
  const bestScore = createScore({ par: 90 });
  await store.games.saveGame({
    id: 'a',
    score: bestScore,
    replay: createReplay(bestScore),
    generation: 0,
  });
  const entries = JSON.parse(formatReport(store, { json: true, mode: 'gems' }));
  expect(entries).toEqual([
    { rank: 1, version: 1, ...bestScore, replay: expect.any(String) },
    { rank: 2, version: 1, ...createScore({ score: 10 }) },
  ]);
  expect(existsSync(join(directory, entries[0].replay))).toBe(true);
  expect(formatReport(store, { json: true, mode: 'daily' })).toBe('[]\n');
});

test('a long leaderboard is generated in bounded chunks, and limits.games truncates it', async () => {
  const scores = Array.from({ length: 3000 }, (_, index) =>
    createScore({ score: (index * 7) % 3000 }),
  );
  const { store } = openStoreWithScores(scores);
  const chunks = [...generateScoreReport(store, { json: true })];
  expect(Math.max(...chunks.map(({ length }) => length))).toBeLessThan(40_000);
  const entries = JSON.parse(chunks.join(''));
  expect(entries).toHaveLength(3000);
  expect(
    JSON.parse(formatReport(store, { json: true, limits: { leaderboards: 1, games: 100 } })),
  ).toEqual(entries.slice(0, 100));
});

test('lines that cannot be imported are reported on standard error, never in the report', () => {
  const directory = createTempDirectory();
  writeFileSync(join(directory, 'scores.jsonl'), `${formatJsonLines([createScore()])}hello\n`);
  const { stdout, stderr } = runCommand('scores --json', directory);
  expect(JSON.parse(stdout)).toHaveLength(1);
  expect(stderr).toMatch('1 line of scores.jsonl could not be imported');
});
