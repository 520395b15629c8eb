import { getOpponentPilot } from '../../autopilot/opponent';
import { computePar } from '../../autopilot/par';
import { AUTOPILOT_NAME, createPilot } from '../../autopilot/pilot';
import type { Bot } from '../../bot/bot';
import { runToCompletion } from '../../common/scheduler';
import { SEED_RANGE } from '../../game/limits';
import { DEFAULT_SKILL, ModeName, MODES, Skill } from '../../game/modes';
import { UsageError } from '../../common/errors';
import { Outcome, OUTCOMES, Result, getResult } from '../../game/result';
import { createSetup, GameOptions, Setup } from '../../game/setup';
import { createGame } from '../../game/start';
import { Game } from '../../game/state';
import { CommandLog } from '../../game/command-log';
import { formatCount } from '../../common/format';
import { runHeadless, runHeadlessAsync, endWhenStuck } from '../../play/headless';
import { BOT_NAME, createPilotController, SnakeController } from '../../play/controller';
import { createDefaultSeed } from '../../play/default-seed';
import { checkRecordable, recordTo } from '../../store/files/replay-file';
import { validateBotFlags } from '../bot-options';
import { forwardSignals, loadBots } from '../bots';
import { systemClock } from '../system-clock';
import { Flags } from '../options';
import { printAll } from '../output';

const PROGRESS_INTERVAL_MS = 2000;

/** The sums over the games played so far. */
interface Totals {
  readonly outcomeCounts: Record<Outcome, number>;
  gameCount: number;
  stepCount: number;
}

export function formatResultLine(setup: Setup, result: Result, name?: string): string {
  const { seed, mode } = setup;
  return `${JSON.stringify({ seed, ...result, par: runToCompletion(computePar(setup)), mode, name })}\n`;
}

export async function runSimulateCommand(
  options: GameOptions,
  flags: Flags,
  gameCount: number,
): Promise<void> {
  validateBotFlags(flags, 'simulate');
  const isDaily = MODES[options.mode].seed === 'day';
  if (flags.date !== undefined && options.seed !== undefined)
    throw new UsageError('give --date or --seed, not both');
  const { mode, seed: firstSeed = isDaily ? (flags.date ?? createDefaultSeed(mode)) : 1 } = options;
  if (MODES[mode].players === 'arena') {
    throw new UsageError(`--mode ${mode} never ends, so it cannot be simulated`);
  }
  if (firstSeed + gameCount - 1 > SEED_RANGE.max) {
    throw new UsageError(
      `--games ${gameCount} from --seed ${firstSeed} runs past the last seed, ${SEED_RANGE.max}`,
    );
  }
  if (flags.record && gameCount > 1)
    throw new UsageError(`--record keeps one game, not --games ${gameCount}`);
  if (flags.record) await checkRecordable(flags.record);
  // Pass `firstSeed` as `defaultSeed`: the daily mode rejects `options.seed`, which simulate allows.
  const firstSetup = createSetup({ ...options, seed: undefined }, firstSeed);
  const createSetupForSeed = (seed: number): Setup =>
    isDaily ? createSetup({ mode }, seed) : { ...firstSetup, seed };

  const bots = await loadBots(flags, 'inherit');
  if (bots.length > 0) forwardSignals(bots);
  const totals: Totals = {
    outcomeCounts: { won: 0, lost: 0, drawn: 0, quit: 0, stuck: 0 },
    gameCount: 0,
    stepCount: 0,
  };

  async function* generateResultLines(): AsyncIterable<string> {
    let lastProgressMs = systemClock.now();
    while (totals.gameCount < gameCount) {
      const setup = createSetupForSeed(firstSeed + totals.gameCount);
      const result = await simulateGame(setup, flags, bots);
      totals.outcomeCounts[result.outcome]++;
      totals.stepCount += result.steps;
      totals.gameCount++;
      yield formatResultLine(setup, result, flags.name);
      const remainingCount = gameCount - totals.gameCount;
      if (remainingCount > 0 && systemClock.now() - lastProgressMs > PROGRESS_INTERVAL_MS) {
        lastProgressMs = systemClock.now();
        process.stderr.write(`${formatSummary(totals, mode)}; ${remainingCount} to go\n`);
      }
    }
  }
  try {
    await printAll(generateResultLines());
  } finally {
    await Promise.all(bots.map((bot) => bot.stop()));
  }
  process.stderr.write(`${formatSummary(totals, mode)}\n`);
}

function formatSummary({ outcomeCounts, gameCount, stepCount }: Totals, mode: ModeName): string {
  const counts = OUTCOMES.filter(
    (outcome) => outcome !== 'quit' && (outcome !== 'drawn' || MODES[mode].players === 'duel'),
  ).map((outcome) => `${outcomeCounts[outcome]} ${outcome}`);
  const meanStepCount = Math.round(stepCount / gameCount);
  return `${formatCount(gameCount, 'game')}: ${counts.join(', ')}; mean ${meanStepCount} steps`;
}

async function simulateGame(
  setup: Setup,
  { record: recordPath, name, skill: skills = [] }: Flags,
  bots: readonly Bot[],
): Promise<Result> {
  const game = createGame(setup);
  const controllers = createControllers(game, bots, skills);
  const commandLog = recordPath ? new CommandLog() : undefined;
  const hasBot = bots.length > 0;
  const outcome = hasBot
    ? await runHeadlessAsync(game, controllers, endWhenStuck, commandLog)
    : runToCompletion(runHeadless(game, controllers, endWhenStuck, commandLog));
  const result = getResult(game, outcome);
  const player = name ?? (hasBot ? BOT_NAME : AUTOPILOT_NAME);
  if (recordPath && commandLog) await recordTo(recordPath, { player, setup, commandLog, result });
  return result;
}

/** `bots` steer the first snakes. A single entry in `skills` applies to either duel snake. */
function createControllers(
  game: Game,
  bots: readonly Bot[],
  skills: readonly Skill[],
): SnakeController[] {
  return game.snakes.map(({ id }) => {
    if (id < bots.length) return bots[id].createController(BOT_NAME);
    const pilot =
      game.mode.players === 'duel'
        ? getOpponentPilot(skills[id] ?? skills[0] ?? DEFAULT_SKILL)
        : createPilot(game);
    return createPilotController(AUTOPILOT_NAME, pilot);
  });
}
