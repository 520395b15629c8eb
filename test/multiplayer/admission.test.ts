import { createTestLobby } from './test-lobby';

afterEach(() => jest.restoreAllMocks());

test('at its limit of costly games a server rejects another, and admits ordinary ones', async () => {
  const { startGame } = createTestLobby();
  const costlyGame = { mode: 'duel', autopilot: true, skill: 'hard', speed: 60 };
  const duels = Array.from({ length: 11 }, (_, index) => startGame(`p${index}`, costlyGame));
  await expect(startGame('late', costlyGame).done).rejects.toThrow('strong opponents');
  await startGame('plain', { mode: 'duel', autopilot: true }).waitForText('Get ready');
  await duels[0].type('\x1b');
  await startGame('later', costlyGame).waitForText('Get ready');
});

test('a costly game takes several slots, in any order of arrival', async () => {
  const { startGame } = createTestLobby(100);
  const fastGame = { mode: 'apples', speed: 51 };
  for (let index = 0; index < 96; index++) startGame(`p${index}`, { mode: 'apples' });
  const lastPlayer = startGame('last', fastGame);
  await lastPlayer.waitForText('Press an arrow key');
  await expect(startGame('late', { mode: 'apples' }).done).rejects.toThrow(
    'all 100 player slots are in use',
  );
  await lastPlayer.type('\x1b');
  await startGame('later', { mode: 'apples' }).waitForText('Press an arrow key');
  await expect(startGame('latest', fastGame).done).rejects.toThrow('fast games');
});
