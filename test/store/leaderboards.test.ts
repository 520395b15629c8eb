import fc from 'fast-check';
import { MS_PER_DAY } from '../../src/game/daily';
import { compareResults, getMedal } from '../../src/game/result';
import { createScore, DEFAULT_CATEGORY } from '../support/scores';
import {
  createSnapshot,
  listAllScores,
  openStoreWithScores,
  openTestStore,
  saveGame,
} from '../support/store';

const listRankedNames = (scores) =>
  listAllScores(openStoreWithScores(scores).store).map(({ name }) => name);

test('more points rank higher, then fewer steps, then the earlier game', () => {
  const scores = [
    createScore({ name: 'slow', steps: 101 }),
    createScore({ name: 'early' }),
    createScore({ name: 'top', score: 60, steps: 999 }),
    createScore({ name: 'late' }),
  ];
  expect(listRankedNames(scores)).toEqual(['top', 'early', 'late', 'slow']);
  const { leaderboards } = openStoreWithScores(scores).store;
  expect(leaderboards.getTopScore(DEFAULT_CATEGORY)).toBe(60);
  expect(leaderboards.getTopScore({ ...DEFAULT_CATEGORY, speed: 11 })).toBe(0);
});

test('on random boards wins rank by steps over par, and on one board by steps', () => {
  const createWins = (fields) => [
    createScore({ outcome: 'won', name: 'old', steps: 60, ...fields }),
    createScore({ outcome: 'won', name: 'lucky', steps: 80, par: 60, ...fields }),
    createScore({ outcome: 'won', name: 'good', steps: 150, par: 140, ...fields }),
  ];
  expect(listRankedNames(createWins())).toEqual(['good', 'lucky', 'old']);
  expect(listRankedNames(createWins({ seed: 0 }))).toEqual(['old', 'lucky', 'good']);
  expect(listRankedNames(createWins({ outcome: 'lost' }))).toEqual(['old', 'lucky', 'good']);
});

test('gold is within 10% of par, and silver within 30%', () => {
  const medals = [50, 99, 100, 117, 118].map((steps) => getMedal(steps, 90));
  expect(medals).toEqual(['gold', 'gold', 'silver', 'silver', 'bronze']);
});

test('a player has one row, and a guest of the same name another', () => {
  const [best, guest, impostor] = [{ score: 90 }, { guest: true }, { name: 'ada (guest)' }].map(
    createScore,
  );
  const scores = [createScore(), best, guest, impostor, createScore({ mode: 'apples' })];
  const { leaderboards } = openStoreWithScores(scores).store;
  expect([...leaderboards.list('gems')]).toEqual([
    { category: DEFAULT_CATEGORY, gameCount: 4, playerCount: 3 },
  ]);
  expect(leaderboards.listBests(DEFAULT_CATEGORY, 10)).toEqual([best, guest, impostor]);
  expect(leaderboards.findBest(DEFAULT_CATEGORY, { name: 'ada', guest: true })).toEqual(guest);
  expect(leaderboards.findBest(DEFAULT_CATEGORY, { name: 'bob' })).toBeUndefined();
});

test('leaderboards are listed across pages, the most recently played first', () => {
  const seeds = Array.from({ length: 250 }, (_, seed) => seed);
  const { store } = openStoreWithScores(seeds.map((seed) => createScore({ seed })));
  expect([...store.leaderboards.list()].map(({ category }) => category.seed)).toEqual(
    seeds.toReversed(),
  );
});

test('a saved game that ends in more steps falls behind an earlier best', async () => {
  const other = createScore({ steps: 150 });
  const { store } = openStoreWithScores([other, createScore({ id: 'a', outcome: 'quit' })]);
  expect(store.leaderboards.findBest(DEFAULT_CATEGORY, other).outcome).toBe('quit');
  await saveGame(store, { id: 'a', steps: 200 });
  expect(store.leaderboards.find(DEFAULT_CATEGORY).gameCount).toBe(2);
  expect(store.leaderboards.listBests(DEFAULT_CATEGORY, 10)).toEqual([other]);
});

test('a game that is saved again with its par still wins its ties', async () => {
  const store = openTestStore();
  await saveGame(store, { id: 'a' });
  await saveGame(store, { name: 'bob' });
  await saveGame(store, { id: 'a', par: 90 });
  expect(listAllScores(store)).toMatchObject([{ name: 'ada', par: 90 }, { name: 'bob' }]);
});

test('a rank is among players, and a record needs a game to beat', async () => {
  const store = openTestStore();
  for (const [fields, rank, playerCount, gameCount, isRecord] of [
    [{ id: 'a', outcome: 'quit' }, 1, 1, 1, false],
    [{ id: 'a', score: 60, steps: 110 }, 1, 1, 1, false],
    [{ score: 70 }, 1, 1, 2, true],
    [{ score: 70 }, 1, 1, 3, false],
    [{ name: 'bob', score: 70 }, 2, 2, 4, false],
    [{ name: 'bob', score: 80 }, 1, 2, 5, true],
    [{ name: 'bob', score: 10 }, 2, 2, 6, false],
  ]) {
    const game = createSnapshot(fields);
    await store.games.saveGame(game);
    expect(store.leaderboards.getRanking(game.id)).toMatchObject({
      rank,
      playerCount,
      gameCount,
      isRecord,
    });
  }
});

test('the leaderboards equal those computed from a plain list of the games', async () => {
  const name = fc.constantFrom('ada', 'bob', 'eve', 'joe');
  const game = fc.record({
    name,
    id: fc.constantFrom(undefined, undefined, 'a', 'b', 'c'),
    outcome: fc.constantFrom('won', 'quit'),
    score: fc.constantFrom(10, 20),
    steps: fc.constantFrom(50, 60, 100),
    par: fc.constantFrom(undefined, 50, 60),
    speed: fc.constantFrom(1, 2),
  });
  const operation = fc.oneof(
    { weight: 12, arbitrary: game },
    fc.record({ forget: name }),
    fc.record({ oldName: name, newName: name }),
  );
  const applyGame = (games, next) => {
    const stored = games.find(({ id }) => id === next.id);
    if (stored?.steps > next.steps) return games;
    const isSameStep = stored?.steps === next.steps;
    if (stored?.outcome === 'won' && (!isSameStep || next.outcome === 'quit')) return games;
    if (isSameStep) return games.map((other) => (other === stored ? next : other));
    return [...games.filter((other) => other !== stored), next];
  };
  await fc.assert(
    fc.asyncProperty(fc.array(operation, { maxLength: 40, size: 'max' }), async (operations) => {
      const store = openTestStore();
      let games = [];
      for (const { forget, oldName, newName, ...fields } of operations) {
        if (forget) {
          await store.forgetPlayer(forget);
          games = games.filter(({ name }) => name !== forget);
        } else if (oldName) {
          await store.renameLocalPlayer(oldName, newName);
          games = games.map((other) =>
            other.name === oldName ? { ...other, name: newName } : other,
          );
        } else {
          const { id, score } = createSnapshot(fields);
          await store.games.saveGame({ id, score, generation: 0, followsRename: true });
          games = applyGame(games, { id, ...score });
        }
      }
      const { leaderboards } = store;
      expect(listAllScores(store)).toHaveLength(games.length);
      for (const { category, gameCount, playerCount } of leaderboards.list()) {
        const ranked = games
          .filter(({ speed }) => speed === category.speed)
          .map((score) => ({ ...score, id: undefined }))
          .sort(compareResults);
        const bests = ranked.filter((row) => row === ranked.find(({ name }) => name === row.name));
        expect([...leaderboards.iterateGames(category)]).toEqual(ranked);
        expect(gameCount).toBe(ranked.length);
        expect(playerCount).toBe(bests.length);
        expect(leaderboards.listBests(category, 10)).toEqual(bests);
        expect(leaderboards.listBests(category, 1)).toEqual([bests[0]]);
      }
      await store.close();
    }),
    { numRuns: 60 },
  );
});

describe('a streak', () => {
  const createDaily = (seed, hour = 12, fields = {}) => {
    const date = new Date(seed * MS_PER_DAY + hour * 3_600_000).toISOString();
    return createScore({
      mode: 'daily',
      outcome: 'won',
      drawing: `${seed}`,
      seed,
      date,
      ...fields,
    });
  };

  test.each([
    ['ends today', [createDaily(7), createDaily(9), createDaily(10)], 2],
    ['or yesterday', [createDaily(8), createDaily(9), createDaily(10, 12, { outcome: 'lost' })], 2],
    ['but no earlier', [createDaily(8)], 0],
    ['takes a win just after midnight', [createDaily(9, 24.1), createDaily(10)], 2],
    ['but not an old board played again', [createDaily(9, 30), createDaily(10)], 1],
    [
      'outlasts a better game on an old board',
      [createDaily(9), createDaily(9, 30, { steps: 9 })],
      1,
    ],
    [
      "is one player's",
      [createDaily(9, 12, { guest: true }), createDaily(10, 12, { name: 'bob' })],
      0,
    ],
    ['is of the daily alone', [createDaily(10, 12, { mode: 'gems' })], 0],
  ])('%s', (_, games, dayCount) => {
    expect(openStoreWithScores(games).store.leaderboards.getStreak({ name: 'ada' }, 10)).toBe(
      dayCount,
    );
  });
});
