import { computeChecksum } from '../common/hash';
import { ModeName, MODES, Rules } from './modes';
import { Setup } from './setup';
import { formatCount, formatSize } from '../common/format';

/** The settings that games must share to be ranked on the same leaderboard. */
export interface Category {
  readonly mode: ModeName;
  readonly speed: number;
  readonly gems: number;
  readonly size: string;
  readonly wrap: boolean;
  readonly level?: string;
  /** Checksum of the level's rows, because different levels can have the same name. */
  readonly drawing?: string;
  readonly seed?: number;
  /** 1-based number of the level at which a campaign was resumed. */
  readonly fromLevel?: number;
  /** The revision of the mode's rules. It is omitted for revision 1. */
  readonly revision?: number;
}

export function getCategory(setup: Setup, isSeedExplicit: boolean): Category {
  const { mode, speed, gems, size, wrap, seed, levels, firstStage } = setup;
  const revision = getRulesRevision(setup);
  return {
    mode,
    speed,
    gems,
    size: formatSize(size),
    wrap,
    ...(levels.length === 1 && {
      level: levels[0].name,
      drawing: computeChecksum(levels[0].rows.join('\n')),
    }),
    ...((isSeedExplicit || MODES[mode].seed === 'day') && { seed }),
    ...(firstStage > 0 && { fromLevel: firstStage + 1 }),
    ...(revision > 1 && { revision }),
  };
}

/** Copies only the `Category` fields of `source`, such as a score. */
export function pickCategory(source: Category): Category {
  const { mode, speed, gems, size, wrap, level, drawing, seed, fromLevel, revision } = source;
  return { mode, speed, gems, size, wrap, level, drawing, seed, fromLevel, revision };
}

/** Stored replay paths depend on this exact text. */
export function getCategoryKey(category: Category): string {
  const { mode, speed, gems, size, wrap, drawing, seed, fromLevel, revision } = category;
  const key = `${mode} ${speed} ${gems} ${size} ${wrap} ${drawing} ${seed} ${fromLevel}`;
  return revision ? `${key} ${revision}` : key;
}

function getRulesRevision({ mode, rules }: Setup): number {
  const { earlierRules = [] } = MODES[mode];
  const serialize = (values: Rules): string => Object.entries(values).sort().join();
  const index = earlierRules.findIndex((earlier) => serialize(earlier) === serialize(rules));
  return 1 + (index < 0 ? earlierRules.length : index);
}

export function describeCategory(category: Category): string {
  const { mode, speed, gems, size, wrap, level, seed, fromLevel } = category;
  const { supportedOptions, food, earlierRules = [] } = MODES[mode];
  const hasOldRules = (category.revision ?? 1) <= earlierRules.length;
  const label = MODES[mode].label + (hasOldRules ? ' (old rules)' : '');
  if (supportedOptions.length === 0) return level ?? label;
  const details = [
    supportedOptions.includes('size') && (level ?? size),
    supportedOptions.includes('gems') && formatCount(gems, food),
    fromLevel && `from level ${fromLevel}`,
    `speed ${speed}`,
    wrap && 'wrap',
    seed !== undefined && `seed ${seed}`,
  ];
  return `${label}: ${details.filter(Boolean).join(', ')}`;
}
