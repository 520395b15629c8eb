import { Lobby } from '../../src/multiplayer/lobby';
import { playInRoom } from '../../src/scenes/multiplayer';
import { playGames } from '../../src/scenes/play';
import { createTempDirectory } from '../support/directories';
import { FakeClock, startScene } from '../support/scene';
import { openTestStore } from '../support/store';

/** Creates a lobby on a fake clock. It fixes `Math.random`, from which a match takes its seed. */
export function createTestLobby(maxPlayers = 500) {
  jest.spyOn(Math, 'random').mockReturnValue(0.25);
  const [clock, directory] = [new FakeClock(), createTempDirectory()];
  const [lobby, store] = [new Lobby(clock, maxPlayers), openTestStore(directory)];
  const getSceneOptions = (name) => ({ clock, directory, lobby, store, name });
  const startSession = (name, scene, options) =>
    startScene(async (session) => scene(session), { ...getSceneOptions(name), ...options });
  const startGame = (name, request, options) =>
    startSession(name, (session) => playGames(session, request), options);
  return {
    clock,
    lobby,
    store,
    getSceneOptions,
    startSession,
    startGame,
    joinArena: (name, options) => startGame(name, { mode: 'arena' }, options),
    joinRoom: (name, roomName, roomOptions = {}, options) =>
      startSession(name, (session) => playInRoom(session, roomName, roomOptions), options),
    /** Advances the clock until `condition` holds, for at most five simulated minutes. */
    async advanceUntil(condition) {
      for (let tickCount = 0; !condition(); tickCount++) {
        if (tickCount === 3000) throw new Error(`Timed out waiting for ${condition}`);
        await clock.advanceTime(100);
      }
    },
  };
}

/** Returns the names in an arena's footer, from left to right. */
export const listRosterNames = ({ rows }) => rows[23].match(/[~A-Za-z]+/g) ?? [];
