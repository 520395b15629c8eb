import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { getCampaignLevels } from '../../src/game/campaign';
import { MS_PER_DAY } from '../../src/game/daily';
import { getCategory } from '../../src/game/leaderboard-category';
import { startGame } from '../support/boards';
import { createTempDirectory } from '../support/directories';
import { launchGame, runCommand, startServer } from '../support/program';
import { createScore, formatJsonLines } from '../support/scores';
import { openSshTerminal } from '../support/ssh';
import { formatNumber, getMedian, measureDuration, reportFigure, writeLevels } from './measure';

const RUN_COUNT = 7;

/** Each page: the keys that open it from the title screen, and its heading. */
const PAGES = {
  Levels: ['s\r', 'LEVELS'],
  History: ['wwwww\r', 'DAILY HISTORY'],
  Scores: ['www\r', 'HIGH SCORES'],
};

/** Spreads wins by 200 players over the built-in levels and a year of daily boards. */
function createDataDirectory(gameCount, levelCount) {
  const directory = createTempDirectory();
  const today = Math.floor(Date.now() / MS_PER_DAY);
  const categories = [
    ...getCampaignLevels().map((level) => startGame({ level })),
    ...Array.from({ length: 365 }, (_, age) => startGame({ mode: 'daily' }, today - age)),
  ].map(({ setup }) => getCategory(setup, false));
  const scores = Array.from({ length: gameCount }, (_, index) =>
    createScore({
      ...categories[index % categories.length],
      name: index % 200 ? `player${index % 200}` : 'ada',
      outcome: 'won',
      steps: 100 + (index % 997),
      par: 100,
    }),
  );
  writeFileSync(join(directory, 'scores.jsonl'), formatJsonLines(scores));
  writeLevels(directory, levelCount);
  runCommand('scores', directory);
  return directory;
}

async function measurePage(startProgram, [keys, heading]) {
  const program = await startProgram();
  // OpenSSH disables Nagle's algorithm too.
  program.client?.setNoDelay(true);
  await program.waitForText('Help');
  const durationMs = await measureDuration(() => {
    program.type(keys);
    return program.waitForText(heading);
  });
  program.type('\x03');
  await program.exited;
  return durationMs;
}

/** Times the key that opens each page until its heading is displayed. */
export async function benchmarkPages() {
  for (const [gameCount, levelCount] of [
    [100, 0],
    [100_000, 200],
  ]) {
    const directory = createDataDirectory(gameCount, levelCount);
    const { port } = await startServer('', { directory });
    for (const [name, page] of Object.entries(PAGES)) {
      const [localMs, sshMs] = [[], []];
      for (let run = 0; run < RUN_COUNT; run++) {
        localMs.push(await measurePage(() => launchGame('', { directory }), page));
        sshMs.push(await measurePage(() => openSshTerminal(port, ''), page));
      }
      reportFigure(
        `${name}, ${formatNumber(gameCount)} games, ${levelCount} level files`,
        `${formatNumber(getMedian(localMs))} ms locally; ${formatNumber(getMedian(sshMs))} over SSH`,
      );
    }
  }
}
