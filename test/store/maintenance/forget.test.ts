import { chmodSync, existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatReplay } from '../../../src/store/files/replay-format';
import { createTempDirectory } from '../../support/directories';
import { getFingerprint } from '../../support/hosting';
import { BIN, readScores, runCommand, startServer } from '../../support/program';
import { createScore, formatJsonLines, listFiles } from '../../support/scores';
import { generateKey, openSshTerminal, startScoredGame } from '../../support/ssh';
import {
  copyFixture,
  createSnapshot,
  findFilesContaining,
  listAllScores,
  listSavedIds,
  openTestStore,
  saveGame,
} from '../../support/store';
import { waitUntil } from '../../support/wait';
import { DEAD_PROCESS_ID, runUntilKilled } from '../support/processes';

let directory, store;
beforeEach(() => (store = openTestStore((directory = createTempDirectory()))));

const listNames = () => listAllScores(store).map(({ name }) => name);

test("a name is deleted in every spelling, and nobody else's scores, replays or saved games", async () => {
  const players = [{ name: 'José' }, { name: 'JOSE', guest: true, speed: 5 }, { name: 'josef' }];
  for (const player of players)
    await saveGame(store, { ...player, id: player.name, outcome: 'quit' });
  await saveGame(store, { id: 'bob', name: 'bob', outcome: 'quit' }, { ownerId: 'another' });
  expect(await openTestStore(directory).forgetPlayer('jose')).toBe(2);
  expect(listNames()).toEqual(['josef', 'bob']);
  expect([...store.leaderboards.list()]).toMatchObject([{ gameCount: 2, playerCount: 2 }]);
  expect(listSavedIds(store)).toEqual(['josef']);
  expect(listSavedIds(store, 'another')).toEqual(['bob']);
  expect(listFiles(join(directory, 'replays')).sort()).toEqual(
    listAllScores(store)
      .map(({ replay }) => join(directory, replay))
      .sort(),
  );
  expect(await store.forgetPlayer('jose')).toBeUndefined();
});

test('a game that began before forget is dropped, and one that began after it is stored', async () => {
  await saveGame(store);
  const lastForgetId = store.names.getLastForgetId();
  await store.forgetPlayer('ada');
  await saveGame(store, { outcome: 'quit' }, { lastForgetId });
  await saveGame(store, { name: 'bob' }, { lastForgetId });
  await saveGame(store, { score: 90 }, { lastForgetId: store.names.getLastForgetId() });
  expect(listAllScores(store)).toMatchObject([{ name: 'ada', score: 90 }, { name: 'bob' }]);
  expect(listSavedIds(store)).toEqual([]);
});

test('with a server running, the name and its key are left in no file', async () => {
  await store.close();
  const { port } = await startServer('', { directory });
  const logins = ['zelda', 'bystander'].map((username) => ({
    username,
    privateKey: generateKey(),
  }));
  for (const login of logins) {
    const player = await startScoredGame(port, login);
    player.type('\x03');
    await player.exited;
  }
  const playing = await startScoredGame(port, logins[0]);
  // Setup saves its changes when the server disconnects the player.
  const editing = await openSshTerminal(port, '', logins[0]);
  await editing.waitForText('Setup');
  while (!editing.text.includes('► Setup')) {
    const { text } = editing;
    editing.type('s');
    await waitUntil(() => /► \w.{8}/.exec(editing.text)?.[0] !== /► \w.{8}/.exec(text)[0]);
  }
  editing.type('\r');
  await editing.waitForText('Speed');
  editing.type('d');
  await editing.waitForText('apples');
  expect(findFilesContaining(directory, 'zelda')).toContain('snake-tui.db-wal');

  expect(runCommand('forget Zelda', directory).status).toBe(0);
  await Promise.all([playing.exited, editing.exited]);
  expect(findFilesContaining(directory, 'zelda')).toEqual([]);
  expect(findFilesContaining(directory, getFingerprint(logins[0].privateKey))).toEqual([]);
  expect(readScores(directory)).toMatchObject([{ name: 'bystander', replay: expect.any(String) }]);
  expect(findFilesContaining(directory, getFingerprint(logins[1].privateKey))).not.toEqual([]);
});

test('no copy of a name is left in index pages that have split', async () => {
  const names = Array.from({ length: 3000 }, (_, index) => `p${(index * 7919) % 3000}x`);
  writeFileSync(
    join(directory, 'scores.jsonl'),
    formatJsonLines(names.map((name) => createScore({ name }))),
  );
  await openTestStore(directory).close();
  // A name occurs twice in its row and twice in its index entry. A further occurrence is stale.
  const content = readFileSync(join(directory, 'snake-tui.db'), 'latin1');
  const occurrences = Map.groupBy(content.match(/p\d+x/g), (name) => name);
  const staleNames = names.filter((name) => occurrences.get(name).length > 4);
  expect(staleNames).not.toEqual([]);
  store = openTestStore(directory);
  for (const name of staleNames) {
    await store.forgetPlayer(name);
    expect(findFilesContaining(directory, name)).toEqual([]);
  }
  expect(listNames()).toHaveLength(names.length - staleNames.length);
});

test('the name is removed from Setup, last.replay, not-imported/ and temporary files', async () => {
  const game = createSnapshot({ name: 'zelda' });
  await store.games.saveGame(game);
  const profile = store.profiles.load('local');
  await profile.updateData({
    settings: { ...profile.getData().settings, speed: 7, name: 'Zelda' },
  });
  for (const name of ['last.replay', `.snake-tui.${DEAD_PROCESS_ID}.a.tmp`])
    writeFileSync(join(directory, name), formatReplay(game.replay));
  const rejectedPath = join(directory, 'not-imported', 'scores.jsonl');
  mkdirSync(join(directory, 'not-imported'));
  writeFileSync(rejectedPath, '{"name":"zelda","sc\n{"name":"Jos\xe9"\n', 'latin1');
  // A legacy file that cannot be imported suspends ordinary sweeps.
  mkdirSync(join(directory, 'players.jsonl'));
  await store.forgetPlayer('zelda');
  expect(findFilesContaining(directory, 'zelda')).toEqual([]);
  expect(readFileSync(rejectedPath, 'latin1')).toBe('{"name":"Jos\xe9"\n');
  expect(store.profiles.load('local').getData().settings.speed).toBe(7);
});

test("another player's last.replay stays", async () => {
  await saveGame(store);
  writeFileSync(
    join(directory, 'last.replay'),
    formatReplay(createSnapshot({ name: 'bob' }).replay),
  );
  await store.forgetPlayer('ada');
  expect(existsSync(join(directory, 'last.replay'))).toBe(true);
});

test('a name that was changed in Setup is removed from the replays that followed it', async () => {
  await saveGame(store, { name: 'zelda', outcome: 'quit' }, { followsRename: true });
  await store.renameLocalPlayer('zelda', 'bob');
  await store.forgetPlayer('zelda');
  expect(findFilesContaining(directory, 'zelda')).toEqual([]);
  expect((await store.replays.read(listAllScores(store)[0])).result.score).toBe(50);
  expect(listSavedIds(store)).toHaveLength(1);
});

test('a key that owns another name keeps it, and its profile', async () => {
  for (const name of ['ada', 'bob']) await store.names.claim(name, 'key');
  await store.profiles.load('key').updateData({ campaignLevel: 3 });
  await store.forgetPlayer('ada');
  expect(store.names.getOwnerKey('bob')).toBe('key');
  expect(store.profiles.load('key').getData().campaignLevel).toBe(3);
});

test('a second run completes one that was killed', () => {
  const runForget = (killIndex) => {
    const fixtureDirectory = copyFixture('1.1.0');
    runCommand('scores', fixtureDirectory);
    return {
      fixtureDirectory,
      ...runUntilKilled([BIN, '--data-dir', fixtureDirectory, 'forget', 'grace'], killIndex),
    };
  };
  const { operationCount } = runForget();
  // The transaction has committed by this operation, and no replay has been deleted.
  const { fixtureDirectory } = runForget(operationCount - 10);
  expect(findFilesContaining(join(fixtureDirectory, 'replays'), 'grace')).not.toEqual([]);
  runCommand('forget grace', fixtureDirectory);
  expect(findFilesContaining(fixtureDirectory, 'grace')).toEqual([]);
  expect(readScores(fixtureDirectory)).toHaveLength(12);
});

test('a forgotten player who returns keeps their games, whatever happens to an old players.jsonl', async () => {
  const privateKey = generateKey();
  const key = getFingerprint(privateKey);
  const claim = { player: key, claims: 'ada', spelt: 'ada' };
  const legacyText = formatJsonLines([
    claim,
    { player: 'host', frees: 'ada', spelt: 'ada' },
    claim,
  ]);
  writeFileSync(join(directory, 'players.jsonl'), legacyText);
  const { port } = await startServer('', { directory });
  runCommand('forget ada', directory);
  const first = await startScoredGame(port, { privateKey });
  first.type('\x03');
  await first.exited;
  writeFileSync(join(directory, 'players.jsonl'), legacyText);
  chmodSync(join(directory, 'snake-tui.db'), 0o640);
  expect(readScores(directory)).toMatchObject([{ name: 'ada' }]);
  await (await openSshTerminal(port, 'resume', { privateKey })).waitForText('Score 10');
  expect(store.names.getOwnerKey('ada')).toBe(key);
});
