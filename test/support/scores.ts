import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { runToCompletion } from '../../src/common/scheduler';
import { CommandLog } from '../../src/game/command-log';
import { getResult } from '../../src/game/result';
import { createGame } from '../../src/game/start';
import { createReplayController } from '../../src/play/controller';
import { runHeadless, endWithLog } from '../../src/play/headless';
import { startGame } from './boards';

export const DEFAULT_CATEGORY = { mode: 'gems', speed: 10, gems: 10, size: '38x22', wrap: false };

export const createScore = (overrides = {}) => ({
  name: 'ada',
  outcome: 'lost',
  score: 50,
  steps: 100,
  length: 8,
  ...DEFAULT_CATEGORY,
  date: '2027-01-02T03:04:05.000Z',
  ...overrides,
});

/** Formats records as release 1.1.0 stored them. */
export const formatJsonLines = (records) =>
  records.map((record) => `\n${JSON.stringify({ version: 1, ...record })}\n`).join('');

/** Returns a replay on a wrapping board. Its result is the given one, not a simulated one. */
export function createReplay({ outcome, score, steps, length, name, mode }) {
  const commandLog = new CommandLog();
  while (commandLog.steps < steps) commandLog.append([commandLog.steps % 3 ? 'down' : 'right']);
  const { setup } = startGame({ mode, wrap: true });
  return { player: name, setup, commandLog, result: { outcome, score, steps, length } };
}

export const listFiles = (directory) =>
  readdirSync(directory, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => join(entry.parentPath, entry.name));

/** Simulates `commandLog`, and returns the actual result. */
export async function simulateReplay({ setup, commandLog, result }) {
  const game = createGame(setup);
  const controllers = game.snakes.map(() => createReplayController('', commandLog));
  return getResult(
    game,
    runToCompletion(runHeadless(game, controllers, endWithLog(commandLog, result.outcome))),
  );
}
