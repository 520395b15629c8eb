import { setImmediate } from 'node:timers/promises';
import { LatencyTracker } from '../../src/keyboard/latency-tracker';
import { Keyboard } from '../../src/keyboard/keyboard';
import { createKey, ScanCode } from '../../src/keyboard/keys';
import { Scheduler } from '../../src/common/scheduler';
import { ExitMessages } from '../../src/session/exit-messages';
import { createLocalPlayer } from '../../src/session/player';
import { runSession } from '../../src/session/session';
import { openTestStore } from './store';
import { GLYPHS } from '../../src/screen/cp437';
import { Screen } from '../../src/screen/screen';
import { createTempDirectory } from './directories';
import { waitUntil } from './wait';

export class FakeClock {
  time = 0;
  timers = new Set();
  now = () => this.time;

  scheduleAt(timeMs, callback) {
    const timer = { timeMs, callback };
    this.timers.add(timer);
    return () => this.timers.delete(timer);
  }

  /** Advances by `durationMs`, firing each due timer in order, `latenessMs` after its deadline. */
  async advanceTime(durationMs, latenessMs = 0) {
    const endTimeMs = this.time + durationMs;
    for (;;) {
      await setImmediate();
      const [nextTimer] = [...this.timers].sort((a, b) => a.timeMs - b.timeMs);
      if (!nextTimer || nextTimer.timeMs + latenessMs > endTimeMs) break;
      this.time = Math.max(this.time, nextTimer.timeMs + latenessMs);
      this.timers.delete(nextTimer);
      nextTimer.callback();
    }
    this.time = endTimeMs;
  }
}

const ARROW_SCAN_CODES = {
  '↑': ScanCode.Up,
  '↓': ScanCode.Down,
  '←': ScanCode.Left,
  '→': ScanCode.Right,
};

export function getScreenRows(screen) {
  const glyphs = Array.from(screen.memory, (word) => GLYPHS[word & 0xff]).join('');
  return glyphs.match(/.{80}/g);
}

/**
 * Starts a scene with a fake clock and no terminal. `name` is a name given by flag, which also
 * separates the player's saved games from others'. `terminal` replaces the fake one.
 */
export function startScene(scene, options = {}) {
  const { rowCount = 25, hasHalfBlocks = true, clock = new FakeClock(), name, guest } = options;
  const { directory = createTempDirectory(), store = openTestStore(directory), lobby } = options;
  const screen = new Screen();
  const keyboard = new Keyboard();
  const runningScene = { rows: [], text: '', replays: [], ended: false, directory, store };
  const present = () => {
    runningScene.rows = getScreenRows(screen).slice(0, rowCount);
    runningScene.text = runningScene.rows.join('\n');
    runningScene.memory = screen.memory.slice();
  };
  const latency = new LatencyTracker(() => 0, false);
  const player = createLocalPlayer(options.profile ?? store.profiles.load('local'), 'ada', name);
  // With no time budget, background work takes one turn of the event loop on any machine.
  const scheduler = new Scheduler(Infinity);
  const session = {
    terminal: options.terminal ?? { screen, keyboard, latency, rowCount, hasHalfBlocks, present },
    clock,
    store,
    lobby,
    getPublicAddress: () => options.publicAddress ?? { host: 'snake.example', port: 2222 },
    resetIdleTimeout: options.resetIdleTimeout ?? (() => {}),
    customKeys: options.keys,
    player:
      options.player ??
      (lobby && name
        ? { ...player, ownerId: name, nameSource: 'ssh', getIdentity: () => ({ name, guest }) }
        : player),
    exitMessages: new ExitMessages(),
    runInBackground: (work, signal) => scheduler.run(session, work, signal),
    replayRecorder: options.recorder ?? {
      record: ({ replay }) => (runningScene.replays.push(replay), []),
    },
  };
  /** Waits for the scene's writes, and for the redraw that follows them. */
  const flush = async () => {
    await setImmediate();
    await session.exitMessages.getPendingWrites();
    await setImmediate();
  };
  return Object.assign(runningScene, {
    clock,
    session,
    keyboard,
    flush,
    done: runSession(session, scene).then(async () => {
      runningScene.ended = true;
      await session.exitMessages.getPendingWrites();
    }),
    async type(keys) {
      for (const key of keys) {
        keyboard.pushKey(
          key in ARROW_SCAN_CODES
            ? { scanCode: ARROW_SCAN_CODES[key], character: '' }
            : createKey(key),
        );
        await setImmediate();
      }
    },
    async waitForText(text) {
      await flush();
      await waitUntil(
        () => runningScene.text.includes(text),
        () => `"${text}" in\n${runningScene.text}`,
      );
    },
    /** Returns each head on a default board, formatted as `arrow x,y`. */
    findHeads: () =>
      runningScene.rows
        .slice(1, 23)
        .flatMap((row, y) =>
          [...row.matchAll(/[►◄▲▼]/g)].map((match) => `${match[0]} ${match.index / 2 - 1},${y}`),
        ),
  });
}

/** Selects each of `labels` in successive menus. */
export async function chooseMenuItems(runningScene, ...labels) {
  for (const label of labels) {
    await runningScene.waitForText(label);
    for (let attempt = 0; !runningScene.text.includes(`► ${label}`) && attempt < 20; attempt++) {
      await runningScene.type('↓');
    }
    await runningScene.type('\r');
  }
}
