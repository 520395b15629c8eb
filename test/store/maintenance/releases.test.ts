import { cpSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { MS_PER_DAY } from '../../../src/game/daily';
import { describeCategory } from '../../../src/game/leaderboard-category';
import { readReplay } from '../../../src/store/files/replay-file';
import { ReplayRecorder } from '../../../src/store/files/replay-recorder';
import { getOwnerId } from '../../../src/store/saved-games';
import { BIN, readScores, runCommand, startServer } from '../../support/program';
import { simulateReplay, listFiles } from '../../support/scores';
import {
  copyFixture,
  findFilesContaining,
  getFixturePath,
  GRACE_FINGERPRINT,
  listAllScores,
  listSavedIds,
  LOCAL_OWNER_ID,
  openTestStore,
  readFixtureScores,
  saveGame,
} from '../../support/store';
import {
  chooseKillIndexes,
  makeReadOnly,
  runUntilKilled,
  runWithPermissions,
  testWithPermissions,
} from '../support/processes';

const restoreFixture = (release, directory) =>
  cpSync(getFixturePath(release), directory, { recursive: true });

describe.each(['1.0.0', '1.1.0'])('the data of release %s', (release) => {
  test('gives the `scores --json` that it gave then, also when imported twice', () => {
    const directory = copyFixture(release);
    const { stdout, stderr } = runCommand('scores --json', directory);
    expect(JSON.parse(stdout)).toEqual(readFixtureScores(release));
    expect(stderr).toBe('');
    expect(readdirSync(directory).filter((name) => /jsonl|kept|not-imported/.test(name))).toEqual(
      [],
    );
    restoreFixture(release, directory);
    expect(readScores(directory)).toEqual(readFixtureScores(release));
  });

  testWithPermissions('is read from a read-only directory, which stays unchanged', () => {
    const directory = copyFixture(release);
    const originalPaths = listFiles(directory);
    using _ = makeReadOnly(directory);
    const { stdout } = runWithPermissions(directory, 'scores', '--json');
    // The replay of the killed process's game cannot be written.
    const expected = readFixtureScores(release).map((score) =>
      score.steps === 200 ? { ...score, replay: undefined } : score,
    );
    expect(JSON.parse(stdout)).toEqual(expected);
    expect(listFiles(directory)).toEqual(originalPaths);
  });
});

describe('release 1.0.0', () => {
  test('its scores are on their leaderboards', () => {
    const { leaderboards } = openTestStore(copyFixture('1.0.0'));
    const summaries = [...leaderboards.list()].map(({ category }) => {
      const rows = leaderboards
        .listBests(category, 10)
        .map(({ name, score }) => `${name} ${score}`);
      return `${describeCategory(category)}: ${rows.join(', ')}`;
    });
    expect(summaries).toEqual([
      'Gems: 38x22, 3 gems, speed 6, seed 7: ada 30',
      'Gems: 8x6, 45 gems, speed 10: ada 20',
      'Gems: 8x6, 2 gems, speed 10, wrap, seed 42: grace 10, visitor 10',
      'Gems: Orchard, 2 gems, speed 6, seed 5: ada 20',
      'Campaign: speed 6, seed 1: ada 80',
      'Apples: 38x22, 1 apple, speed 6, seed 2: José 30',
      'Daily 2027-01-05: ada 20',
    ]);
  });

  test('its settings, progress and claims survive', async () => {
    const { profiles, names } = openTestStore(copyFixture('1.0.0'));
    expect(profiles.load('local').getData()).toMatchObject({
      settings: { mode: 'gems', speed: 12 },
      campaignLevel: 2,
    });
    expect(await names.claim('grace', 'SHA256:another')).toBe(false);
    expect(await names.claim('grace', 'SHA256:0TaoAspzBvxq8VW5jORF+z/YaHYMfdVocboFqjZjUL8')).toBe(
      true,
    );
  });

  test('its last game plays to its result', async () => {
    const replay = await new ReplayRecorder(copyFixture('1.0.0')).readLastReplay();
    expect(await simulateReplay(replay)).toEqual({
      outcome: 'won',
      score: 30,
      steps: 59,
      length: 6,
    });
  });

  test('its server keeps its host key', async () => {
    const { log } = await startServer('', { directory: copyFixture('1.0.0') });
    expect(log).toContain('SHA256:BpNJAXrdbG1e3vpfJxKsLrQlJAbd9R2mX57TNRUJxpg');
  });
});

describe('release 1.1.0', () => {
  const LOCAL_SAVED_IDS = [
    'm25suj5rv5cnkbtr8zbmpj',
    'qxf666buotojqrscpdsn5',
    'rkzahv57baqd2ououbrlk',
  ];

  test('every replay path that it printed survives a sweep, and plays to its score', async () => {
    const directory = copyFixture('1.1.0');
    const store = openTestStore(directory);
    await store.recover();
    await store.sweepReplays();
    for (const { replay, outcome, score, steps } of readFixtureScores('1.1.0').filter(
      (row) => row.replay,
    )) {
      const result = await simulateReplay(await readReplay(join(directory, replay)));
      expect(result).toMatchObject({ outcome, score, steps });
    }
  });

  test('its settings, progress, streak, claims and ban survive', () => {
    const { profiles, leaderboards, names } = openTestStore(copyFixture('1.1.0'));
    expect(profiles.load('local').getData()).toMatchObject({
      settings: { speed: 12, name: 'ada' },
      campaignLevel: 2,
    });
    expect(profiles.load(GRACE_FINGERPRINT).getData().settings.speed).toBe(8);
    expect(leaderboards.getStreak({ name: 'ada' }, Date.parse('2027-01-08') / MS_PER_DAY)).toBe(3);
    expect(names.getOwnerKey('grace')).toBe(GRACE_FINGERPRINT);
    expect(names.listBans()).toEqual([
      { name: 'mallory', key: 'SHA256:QNVB08SbaEUimwIMTV/WSJl2lN/aZwoxOYKz8j3pRU4' },
    ]);
  });

  test('its forgotten name is free, and is in no file', () => {
    const directory = copyFixture('1.1.0');
    runCommand('scores', directory);
    expect(findFilesContaining(directory, 'trent')).toEqual([]);
    expect(findFilesContaining(directory, 'RJa3iI34NHjDwG3Dl6xbs')).toEqual([]);
    expect(openTestStore(directory).names.getClaimError('trent', 'SHA256:new')).toBeUndefined();
  });

  test('its saved games, one of a killed process, can be resumed by their owners', async () => {
    const store = openTestStore(copyFixture('1.1.0'));
    expect(listSavedIds(store)).toEqual(LOCAL_SAVED_IDS);
    expect(getOwnerId(GRACE_FINGERPRINT)).toBe('163e23e5c2969bc9');
    expect(listSavedIds(store, '163e23e5c2969bc9')).toEqual(['osousecstjq6p1xr1ymkah']);
    // This key is in no line of players.jsonl.
    expect(listSavedIds(store, '5bd247d6601a777e')).toEqual(['fe181dv709gsfdu0lqrjhr']);
    for (const saved of store.savedGames.list(LOCAL_OWNER_ID)) {
      const { replay } = await store.savedGames.resume(saved);
      expect(await simulateReplay(replay)).toEqual(replay.result);
    }
  });

  test('a restored backup undoes nothing that happened after the import', async () => {
    const directory = copyFixture('1.1.0');
    const store = openTestStore(directory);
    await store.recover();
    await saveGame(store, { id: LOCAL_SAVED_IDS[1], score: 190 });
    await store.forgetPlayer('grace');
    await store.names.unban({ name: 'mallory' });
    const scores = listAllScores(store);
    restoreFixture('1.1.0', directory);
    const reopened = openTestStore(directory);
    await reopened.recover();
    expect(listAllScores(reopened)).toEqual(scores);
    expect(listSavedIds(reopened)).toEqual(LOCAL_SAVED_IDS.toSpliced(1, 1));
    expect(reopened.names.getOwnerKey('grace')).toBeUndefined();
    expect(reopened.names.listBans()).toEqual([]);
  });

  test('an import that is killed at any moment is completed by the next start', async () => {
    const runImport = (directory, killIndex) =>
      runUntilKilled([BIN, '--data-dir', directory, 'scores'], killIndex);
    const { operationCount } = runImport(copyFixture('1.1.0'));
    for (const killIndex of chooseKillIndexes(operationCount, 25)) {
      const directory = copyFixture('1.1.0');
      expect(runImport(directory, killIndex).signal).toBe('SIGKILL');
      const store = openTestStore(directory);
      await store.recover();
      const expected = readFixtureScores('1.1.0').map((score) => ({
        ...score,
        rank: undefined,
        version: undefined,
      }));
      expect(listAllScores(store)).toEqual(expected);
      expect(listSavedIds(store)).toEqual(LOCAL_SAVED_IDS);
      expect(store.names.isBanned('mallory')).toBe(true);
      await store.close();
    }
  });
});
