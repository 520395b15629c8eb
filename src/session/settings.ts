import { findBuiltInLevel, LEVEL_NAMES } from '../game/campaign';
import { Level } from '../game/level';
import { BoardOption, DEFAULT_SKILL, MODES } from '../game/modes';
import { UsageError } from '../common/errors';
import { DEFAULT_SIZE, DEFAULT_SPEED, GameOptions } from '../game/setup';
import { formatSize } from '../common/format';
import { LevelDirectory } from '../store/files/level-directory';
import { Settings } from '../store/profiles';
import { GameRequest } from './game-setup';

export function listLevelNames(levels: LevelDirectory): string[] {
  return [...LEVEL_NAMES, ...levels.listNames()];
}

/** Returns a built-in level or one in the data directory. `name` is never used as a path. */
export function getLevelByName(name: string, wrap: boolean, levels: LevelDirectory): Level {
  const level = findBuiltInLevel(name) ?? levels.findLevel(name, wrap);
  if (level) return level;
  throw new UsageError(
    `there is no level "${name}" here`,
    `They are ${listLevelNames(levels).join(', ')}.`,
  );
}

/** Returns the game that `settings` describe, omitting the options that its mode does not support. */
export function createRequest(settings: Settings, levels: LevelDirectory): GameRequest {
  const { mode, speed, gems, size, wrap, skill = DEFAULT_SKILL } = settings;
  const { supportedOptions, food, players } = MODES[mode];
  const keepIfSupported = <T>(option: BoardOption, value: T): T | undefined =>
    supportedOptions.includes(option) ? value : undefined;
  const name = keepIfSupported('level', settings.level);
  const level = name ? getLevelByName(name, wrap, levels) : undefined;
  const placesGems = food === 'gem' && level?.rows.some((row) => row.includes('*'));
  return {
    mode,
    speed: keepIfSupported('speed', speed),
    gems: keepIfSupported('gems', placesGems ? undefined : gems),
    size: keepIfSupported('size', level ? undefined : size),
    wrap: keepIfSupported('wrap', wrap),
    level,
    skill: players === 'duel' ? skill : undefined,
  };
}

/** Whether `option` affects the game that the other settings describe. */
export function isOptionApplicable(
  option: BoardOption,
  settings: Settings,
  levels: LevelDirectory,
): boolean {
  if (option === 'level') return MODES[settings.mode].supportedOptions.includes(option);
  try {
    return createRequest({ ...settings, gems: 1 }, levels)[option] !== undefined;
  } catch (error) {
    if (error instanceof UsageError) return true;
    throw error;
  }
}

/** Returns the flags that start the same game. With no `--mode`, the title screen would open. */
export function formatFlags({ mode, speed, gems, size, wrap, level }: GameOptions): string {
  const name = level?.name.toLowerCase();
  const flags = [
    `--mode ${mode}`,
    speed && speed !== DEFAULT_SPEED && `--speed ${speed}`,
    gems && `--gems ${gems}`,
    size && formatSize(size) !== formatSize(DEFAULT_SIZE) && `--size ${formatSize(size)}`,
    wrap && '--wrap',
    name && `--level ${name.includes(' ') ? `"${name}"` : name}`,
  ];
  return flags.filter(Boolean).join(' ');
}
