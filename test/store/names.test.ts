import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { createTempDirectory } from '../support/directories';
import { formatJsonLines } from '../support/scores';
import { openTestStore } from '../support/store';

/** Returns the candidates that `key` then owns. */
async function claimNames({ names }, key, candidates) {
  const ownedNames = [];
  for (const name of candidates) if (await names.claim(name, key)) ownedNames.push(name);
  return ownedNames;
}

function openStoreWithOldClaims(entries) {
  const directory = createTempDirectory();
  const lines = entries.map(([claims, player]) => ({ player, claims }));
  writeFileSync(join(directory, 'players.jsonl'), formatJsonLines(lines));
  return openTestStore(directory);
}

test('a name belongs to its first key, in any case and with any accents', async () => {
  const store = openTestStore();
  expect(await store.names.claim('Ada', 'one')).toBe(true);
  expect(await claimNames(store, 'two', ['ADA', 'adą', 'a\u00adda\u200d'])).toEqual([]);
  expect(await store.names.claim('ada', 'one')).toBe(true);
});

test.each([
  ['grace', 'grac\u0435'],
  ['Bob', '\u0392\u03bfb'],
  ['TOM', '\u0422\u041e\u041c'],
  ['poc', '\u0440\u043e\u0441'],
  ['\u0440\u043e\u0441', 'poc'],
  ['Ian', 'lan'],
  ['bill', 'biII'],
  ['bob', 'b0b'],
  ['Dave', '\u13a0ave'],
  ['lukasz', 'łukasz'],
  ['ada', 'ada\u3164'],
  ['ada', 'ada\u20dd'],
  ['mary ann', 'mary  ann'],
  ['a-b', 'a\u2013b'],
])('while %s is owned, nobody can claim %s', async (name, lookAlike) => {
  const store = openTestStore();
  expect(await claimNames(store, 'one', [name, lookAlike])).toEqual([name]);
  expect(await store.names.claim(lookAlike, 'two')).toBe(false);
});

test('names that are similar but not confusable are all claimed', async () => {
  const store = openTestStore();
  const names = 'ali all mia mla Иван Петр Боря Воря Νίκος 太郎 次郎 राम रमा bob bob2'.split(' ');
  for (const name of names) expect(await claimNames(store, name, [name])).toEqual([name]);
});

test('a key claims three names, and one more for each that is forgotten', async () => {
  const store = openTestStore();
  expect(await claimNames(store, 'one', 'abcda')).toEqual([...'abca']);
  await store.forgetPlayer('B');
  expect(await claimNames(store, 'one', 'de')).toEqual(['d']);
  expect(await store.names.claim('b', 'two')).toBe(true);
});

test('the rules hold for claims that several servers make at once', async () => {
  const directory = createTempDirectory();
  const countGranted = async (claims) => {
    const requests = claims.map((claim) => openTestStore(directory).names.claim(...claim));
    return (await Promise.all(requests)).filter(Boolean).length;
  };
  expect(await countGranted([...'abcde'].map((name) => [name, 'one']))).toBe(3);
  expect(await countGranted(['grace', 'grac\u0435'].map((name) => [name, name]))).toBe(1);
  expect(await countGranted(['two', 'three'].map((key) => ['ada', key]))).toBe(1);
});

test('claims that release 1.0.0 stored stay valid', async () => {
  const names = ['grace', 'grac\u0435', 'x', 'y', 'z'];
  const store = openStoreWithOldClaims(names.map((name) => [name, 'one']));
  expect(await claimNames(store, 'one', [...names, 'w'])).toEqual(names);
});

test('a ban covers the name, its key and its look-alikes, and outlasts the claim', async () => {
  const store = openStoreWithOldClaims([
    ['eve', 'one'],
    ['ev\u0435', 'two'],
  ]);
  const bannedLogins = [['EVE'], ['bob', 'one'], ['\u0435ve', 'three']];
  const logins = [...bannedLogins, ['ev\u0435', 'two'], ['bob']];
  const listBanned = () => logins.filter((login) => store.names.isBanned(...login));
  const banEve = () => store.names.ban({ name: 'Eve' });
  for (const moderate of [banEve, () => store.forgetPlayer('Eve'), banEve]) {
    await moderate();
    expect(listBanned()).toEqual(bannedLogins);
  }
  await store.names.unban({ name: 'eve' });
  expect(listBanned()).toEqual([]);
});
