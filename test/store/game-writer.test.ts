import { join } from 'node:path';
import { MS_PER_DAY } from '../../src/game/daily';
import { Lobby } from '../../src/multiplayer/lobby';
import { showTitleScreen } from '../../src/scenes/pages/title';
import { playGames } from '../../src/scenes/play';
import { RemotePlayer } from '../../src/server/remote-player';
import { createTempDirectory } from '../support/directories';
import { readScores, startServer } from '../support/program';
import { chooseMenuItems, FakeClock, startScene } from '../support/scene';
import { createScore, DEFAULT_CATEGORY, listFiles } from '../support/scores';
import { generateKey, openSshTerminal, startScoredGame } from '../support/ssh';
import { listAllScores, LOCAL_OWNER_ID, openTestStore, saveGame } from '../support/store';

afterEach(() => jest.restoreAllMocks());

test('a minute of play writes a checkpoint every 20 seconds, not at every step', async () => {
  const store = openTestStore();
  const saveCheckpoint = jest.spyOn(store.games, 'saveCheckpoint');
  const request = { mode: 'apples', wrap: true, seed: 1 };
  const scene = startScene((session) => playGames(session, request), { store });
  await scene.waitForText('Press an arrow key');
  await scene.type('→');
  await scene.clock.advanceTime(61_000);
  await scene.flush();
  expect(saveCheckpoint).toHaveBeenCalledTimes(3);
});

test("a change of name in Setup moves the local player's streak, bests, replays and saved games", async () => {
  const store = openTestStore();
  const local = { followsRename: true };
  for (let seed = 1; seed <= 7; seed++) {
    const date = new Date(seed * MS_PER_DAY).toISOString();
    const score = createScore({ mode: 'daily', outcome: 'won', drawing: `${seed}`, seed, date });
    await store.games.saveGame({ id: `day ${seed}`, score, generation: 0, ...local });
  }
  await saveGame(store, { outcome: 'quit' }, local);
  await saveGame(store, { score: 10 }, { ownerId: 'a hosted player' });
  const scene = startScene(showTitleScreen, { store });
  await chooseMenuItems(scene, 'Setup', 'Name');
  await scene.type('bob\r');
  await scene.type('\x1b');
  await scene.waitForText('Playing as bob');
  await scene.flush();

  const { leaderboards, replays, savedGames } = store;
  expect(leaderboards.getStreak({ name: 'bob' }, 7)).toBe(7);
  const best = leaderboards.findBest(DEFAULT_CATEGORY, { name: 'bob' });
  expect(await replays.read(best)).toMatchObject({ player: 'bob', result: { score: 50 } });
  expect(savedGames.getLatest(LOCAL_OWNER_ID).score.name).toBe('bob');
  expect(listAllScores(store).filter(({ name }) => name === 'ada')).toMatchObject([{ score: 10 }]);
});

test('a game that is resumed under another SSH name stays with the name that began it', async () => {
  const directory = createTempDirectory();
  const { port } = await startServer('', { directory });
  const privateKey = generateKey();
  const first = await startScoredGame(port, { username: 'ada', privateKey });
  first.type('\x03');
  await first.exited;
  const scores = readScores(directory);
  const second = await openSshTerminal(port, 'resume', { username: 'bob', privateKey });
  await second.waitForText('Press an arrow key');
  second.type('\x03');
  await second.exited;
  expect(scores).toMatchObject([{ name: 'ada', replay: expect.any(String) }]);
  expect(readScores(directory)).toEqual(scores);
  expect(listFiles(join(directory, 'replays'))).toHaveLength(1);
});

test('an arena score made with no steering key is ranked with a claim', async () => {
  // An arena chooses its own seed.
  jest.spyOn(Math, 'random').mockReturnValue(0.25);
  const [store, clock] = [openTestStore(), new FakeClock()];
  const player = new RemotePlayer({ name: 'ada', key: 'SHA256:key' }, store);
  const options = { store, clock, player, lobby: new Lobby(clock, 500) };
  const scene = startScene((session) => playGames(session, { mode: 'arena' }), options);
  for (let seconds = 0; seconds < 600 && listAllScores(store).length === 0; seconds++) {
    await scene.type('x');
    await clock.advanceTime(1000);
    await scene.flush();
  }
  expect(listAllScores(store)).toMatchObject([{ name: 'ada', guest: undefined }]);
  expect(store.names.getOwnerKey('ada')).toBe('SHA256:key');
});
