// A second process on a data directory. Arguments: the task, the directory, and the task's own.
import { once } from 'node:events';
import { writeSync } from 'node:fs';
import { playGames, resumeLatestGame } from '../../../src/scenes/play';
import { openStore } from '../../../src/store/store';
import { startScene } from '../../support/scene';
import { createSnapshot, LOCAL_OWNER_ID, saveGame } from '../../support/store';

const [task, directory, name] = process.argv.slice(2);
const printLine = (text) => writeSync(1, `${text}\n`);
const waitForInput = () => (printLine('ready'), once(process.stdin, 'data'));

const TASKS = {
  /** Leaves a game at 20 points, resumes it, and loses at 190. Prints each step count once stored. */
  async play() {
    const options = { directory, store: openStore(directory) };
    const request = { mode: 'apples', gems: 400, speed: 1, seed: 1 };
    const first = startScene((session) => playGames(session, request), options);
    await first.waitForText('Press an arrow key');
    await first.type('→');
    await first.clock.advanceTime(2000);
    await first.type('\x1b');
    await first.done;
    printLine(2);
    const second = startScene(resumeLatestGame, options);
    await second.waitForText('Press an arrow key');
    await second.type('→');
    await second.clock.advanceTime(25_000);
    await second.flush();
    printLine(22);
    await second.clock.advanceTime(10_000);
    await second.waitForText('GAME OVER');
    await second.flush();
    printLine(33);
    await options.store.close();
  },

  /** Holds the checkpoints of a local player and of a guest with no key. */
  async checkpoint() {
    const { games } = openStore(directory);
    await games.saveCheckpoint(createSnapshot({ id: 'local', outcome: 'quit' }));
    const guestScore = { id: 'guest', name: 'eve', guest: true, outcome: 'quit', score: 30 };
    await games.saveCheckpoint(createSnapshot(guestScore, { ownerId: undefined }));
    await waitForInput();
  },

  async resume() {
    const { savedGames } = openStore(directory);
    await savedGames.resume(savedGames.getLatest(LOCAL_OWNER_ID));
    await waitForInput();
  },

  /** On input, saves 20 games as `name` and 20 as ada, and competes for one claim. */
  async write() {
    await waitForInput();
    const store = openStore(directory);
    await store.names.claim('contested', name);
    for (let score = 1; score <= 20; score++) {
      await saveGame(store, { id: `${name} ${score}`, name, score });
      await saveGame(store, { id: `ada ${name} ${score}`, score });
    }
    process.exit((await store.close()).length);
  },
};

void TASKS[task]();
