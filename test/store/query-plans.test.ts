import { Database } from 'node:sqlite';
import { createTempDirectory } from '../support/directories';
import { DEFAULT_CATEGORY } from '../support/scores';
import {
  createSnapshot,
  LOCAL_OWNER_ID,
  openTestStore,
  queryDatabase,
  saveGame,
} from '../support/store';

afterEach(() => jest.restoreAllMocks());

async function runPlayerOperations(store) {
  const { leaderboards, names, profiles, savedGames, games } = store;
  const [category, player] = [DEFAULT_CATEGORY, { name: 'ada' }];
  await store.recover();
  await names.recordLogin('ada', 'key');
  await names.claim('ada', 'key', 0);
  names.isBanned('ada', 'key');
  names.getModerationRevision();
  await profiles.load('key').updateData({ campaignLevel: 2 });
  await games.saveCheckpoint(createSnapshot({ id: 'a', outcome: 'quit' }));
  await saveGame(store, { id: 'a', outcome: 'quit' }, { followsRename: true });
  await store.renameLocalPlayer('ada', 'bob');
  await savedGames.resume(savedGames.getLatest(LOCAL_OWNER_ID));
  await saveGame(store, { id: 'a', steps: 200 }, { generation: 1 });
  for (const mode of [undefined, 'gems']) {
    leaderboards.list(mode).toArray();
    leaderboards.listPopular(10, mode);
  }
  leaderboards.find(category);
  leaderboards.listBests(category, 10);
  leaderboards.listOwnBests(player, 10);
  leaderboards.iterateGames(category).toArray();
  leaderboards.getTopScore(category);
  leaderboards.getFewestSteps(category, 50);
  leaderboards.findShortestWin(category, player);
  leaderboards.getRanking('a');
  leaderboards.getStreak(player, 10);
}

test('every query that a player can cause uses an index, and sorts no whole leaderboard', async () => {
  const directory = createTempDirectory();
  const prepare = jest.spyOn(Database.prototype, 'prepare');
  await runPlayerOperations(openTestStore(directory));
  const statements = new Set(prepare.mock.calls.map(([sql]) => sql));
  expect(statements.size).toBeGreaterThan(40);

  const isSlow = (sql, step) => {
    // These sort a few games of one player.
    if (step.includes('TEMP B-TREE')) return !/outcome = 'won'.*ORDER BY steps/s.test(sql);
    if (step.includes('AUTOMATIC')) return true;
    if (!step.startsWith('SCAN') || step === 'SCAN CONSTANT ROW') return false;
    // A scan in index order stops at the limit.
    return !(step.includes('INDEX') && sql.includes('LIMIT'));
  };
  const slowSteps = [...statements].flatMap((sql) =>
    queryDatabase(directory, `EXPLAIN QUERY PLAN ${sql}`)
      .filter(({ detail }) => isSlow(sql, detail))
      .map(({ detail }) => `${detail}: ${sql}`),
  );
  expect(slowSteps).toEqual([]);
});
