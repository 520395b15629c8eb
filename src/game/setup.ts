import { Size } from './board';
import { getCampaignLevels } from './campaign';
import { generateDailyLevel } from './daily';
import { createEmptyLevel, Level, getLevelSize, buildTerrain, Terrain } from './level';
import { BOARD_OPTIONS, BoardOption, ModeName, MODES, Rules } from './modes';
import { findFairPair } from './start-positions';
import { UsageError } from '../common/errors';
import { formatCount, formatSize } from '../common/format';

export const DEFAULT_SPEED = 10;
export const DEFAULT_SIZE: Size = { width: 38, height: 22 };

/** The requested options. `createSetup` supplies a default for each omitted one. */
export interface GameOptions {
  readonly mode: ModeName;
  readonly speed?: number;
  readonly gems?: number;
  readonly size?: Size;
  readonly wrap?: boolean;
  readonly level?: Level;
  readonly seed?: number;
  /** 0-based index of the level at which a campaign resumes. */
  readonly firstStage?: number;
  /** The length of an arena round. */
  readonly roundSeconds?: number;
}

/** A setup and a command log fully determine a game. Serialized in replays, keys in order. */
export interface Setup {
  readonly mode: ModeName;
  readonly speed: number;
  readonly gems: number;
  readonly size: Size;
  readonly wrap: boolean;
  readonly seed: number;
  /** Indexed by stage. Empty for a board without a level. */
  readonly levels: readonly Level[];
  readonly firstStage: number;
  readonly rules: Rules;
}

/**
 * Applies defaults to `options`; `defaultSeed` is used if `options.seed` is undefined. Throws
 * `UsageError` for an option outside `supportedOptions`, conflicting options or too many gems.
 */
export function createSetup(
  options: GameOptions,
  defaultSeed: number,
  supportedOptions = MODES[options.mode].supportedOptions,
): Setup {
  validateOptions(options, supportedOptions);
  const { mode, speed = DEFAULT_SPEED, wrap = false, seed = defaultSeed, firstStage = 0 } = options;
  const levels = resolveLevels(options, seed);
  const size = levels.length > 0 ? getLevelSize(levels[0]) : (options.size ?? DEFAULT_SIZE);
  const gems = resolveGemCount(options, levels[0] ?? createEmptyLevel(size));
  const rules = resolveRules(options, speed);
  return { mode, speed, gems, size, wrap, seed, levels, firstStage, rules };
}

export function getTerrain(setup: Setup, stage: number): Terrain {
  return buildTerrain(setup.levels[stage] ?? createEmptyLevel(setup.size), setup.wrap);
}

function validateOptions(options: GameOptions, supportedOptions: readonly BoardOption[]): void {
  const unsupportedOption = BOARD_OPTIONS.find(
    (name) => options[name] !== undefined && !supportedOptions.includes(name),
  );
  if (unsupportedOption) {
    const allowed = supportedOptions.map((name) => `--${name}`).join(', ') || 'no board options';
    throw new UsageError(
      `--mode ${options.mode} cannot honour --${unsupportedOption}; it takes ${allowed}`,
    );
  }
  if (options.level && options.size) {
    throw new UsageError('a level has its own size; give --level or --size, not both');
  }
  const { mode, level, wrap = false, roundSeconds } = options;
  const { players } = MODES[mode];
  if (roundSeconds !== undefined && players !== 'arena')
    throw new UsageError(`--mode ${mode} cannot honour --round-seconds; it is for an arena room`);
  if (level && players !== 'solo' && !findFairPair(buildTerrain(level, wrap)))
    throw new UsageError(`level "${level.name}" has no space for two snakes to start`);
}

/** An arena round lasts the same time at any `speed`. */
function resolveRules({ mode, roundSeconds }: GameOptions, speed: number): Rules {
  const { rules, players } = MODES[mode];
  if (players !== 'arena' || !rules.roundSteps) return rules;
  return { ...rules, roundSteps: speed * (roundSeconds ?? rules.roundSteps / DEFAULT_SPEED) };
}

function resolveLevels({ mode, level }: GameOptions, seed: number): readonly Level[] {
  if (MODES[mode].levels === 'campaign') return getCampaignLevels();
  if (MODES[mode].levels === 'generated') return [generateDailyLevel(seed)];
  return level ? [level] : [];
}

function resolveGemCount(
  { mode, gems, wrap = false, level: explicitLevel }: GameOptions,
  level: Level,
): number {
  const { food, defaultGemCount, players } = MODES[mode];
  // Every built-in board holds the default count, so its terrain is not needed.
  if (!explicitLevel && gems === undefined) return defaultGemCount;
  const { board, foodSpawnCells, start, fixedGems } = buildTerrain(level, wrap);
  if (explicitLevel && food === 'gem' && fixedGems.length > 0) {
    if (gems === undefined) return fixedGems.length;
    throw new UsageError(`level "${level.name}" places its own gems; leave out --gems ${gems}`);
  }
  const rivalCellCount = players === 'duel' ? start.body.length : 0;
  const capacity =
    foodSpawnCells.filter((cell) => !start.body.includes(cell)).length - rivalCellCount;
  if (gems === undefined) return Math.max(1, Math.min(defaultGemCount, capacity));
  if (gems <= capacity) return gems;
  const capacityMessage = `this ${formatSize(board)} board holds at most ${formatCount(capacity, 'gem')}`;
  throw new UsageError(`--gems ${gems} is too many: ${capacityMessage}`);
}
