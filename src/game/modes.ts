export const MODE_NAMES = [
  'gems',
  'apples',
  'arcade',
  'campaign',
  'duel',
  'daily',
  'arena',
] as const;

export type ModeName = (typeof MODE_NAMES)[number];

export const BOARD_OPTIONS = ['speed', 'gems', 'size', 'wrap', 'level', 'seed'] as const;

export type BoardOption = (typeof BOARD_OPTIONS)[number];

/** Difficulty levels of the computer opponent in a duel. */
export const SKILLS = ['easy', 'normal', 'hard'] as const;

export type Skill = (typeof SKILLS)[number];

export const DEFAULT_SKILL: Skill = 'normal';

/** Stored in `Setup`, so that a replay runs under the rules it was recorded with. */
export interface Rules {
  /** Segments added per food item, one per step. */
  readonly growth: number;
  /** Speed increase per food item, as a fraction of `setup.speed`. */
  readonly haste: number;
  /** Number of food items eaten between bonuses. */
  readonly bonusEvery?: number;
  /** Step limit of a round. At the limit, the longer snake wins a duel round. */
  readonly roundSteps?: number;
  /** Round limit of a duel. At the limit, the snake with more wins is the winner. */
  readonly maxRounds?: number;
  /** An arena snake keeps its score when it respawns. */
  readonly keepsScore?: boolean;
  /** Points for the arena snake on whose body a rival dies, the first time in a round. */
  readonly killPoints?: number;
  /** One in this many segments of a dead arena snake becomes food. */
  readonly dropEvery?: number;
  /** The most food items by which dead snakes may exceed `setup.gems`. */
  readonly maxExtraFood?: number;
}

/** The default for a replay without `rules`, so these values must never change. */
export const CLASSIC_RULES: Rules = { growth: 1, haste: 0 };

/** Everything that differs between modes. Code branches on these fields, not on the mode name. */
export interface Mode {
  readonly label: string;
  readonly supportedOptions: readonly BoardOption[];
  /** Gems spawn once per level. An apple respawns when it is eaten. */
  readonly food: 'gem' | 'apple';
  readonly defaultGemCount: number;
  /** `solo`: one snake. `duel`: two snakes, in rounds. `arena`: snakes join and leave freely. */
  readonly players: 'solo' | 'duel' | 'arena';
  readonly lives: number;
  readonly rules: Rules;
  /** The rules of earlier releases, oldest first. Each revision has its own leaderboards. */
  readonly earlierRules?: readonly Rules[];
  /** Level source: the optional `level` option, the campaign, or generation from the seed. */
  readonly levels: 'chosen' | 'campaign' | 'generated';
  /** Source of the default seed: a random number, or the day number. */
  readonly seed: 'random' | 'day';
  readonly isRanked: boolean;
  readonly snakeColor: 'green' | 'white';
  /** Shown when a solo game is won. */
  readonly victoryMessage: string;
}

const GEMS_MODE: Mode = {
  label: 'Gems',
  supportedOptions: BOARD_OPTIONS,
  food: 'gem',
  defaultGemCount: 10,
  players: 'solo',
  lives: 1,
  rules: CLASSIC_RULES,
  levels: 'chosen',
  seed: 'random',
  isRanked: true,
  snakeColor: 'green',
  victoryMessage: 'Every gem is eaten',
};
const APPLES_MODE: Mode = {
  ...GEMS_MODE,
  food: 'apple',
  defaultGemCount: 1,
  victoryMessage: 'The board is full',
};

export const MODES: Readonly<Record<ModeName, Mode>> = {
  gems: GEMS_MODE,
  apples: { ...APPLES_MODE, label: 'Apples', snakeColor: 'white' },
  arcade: {
    ...APPLES_MODE,
    label: 'Arcade',
    rules: { growth: 3, haste: 0.025, bonusEvery: 5 },
    earlierRules: [{ growth: 3, haste: 0.005, bonusEvery: 5 }],
  },
  campaign: {
    ...GEMS_MODE,
    label: 'Campaign',
    supportedOptions: ['speed', 'seed'],
    lives: 3,
    levels: 'campaign',
    victoryMessage: 'The campaign is complete',
  },
  duel: {
    ...APPLES_MODE,
    label: 'Duel',
    supportedOptions: ['speed', 'gems', 'size', 'wrap', 'seed'],
    players: 'duel',
    rules: { ...CLASSIC_RULES, roundSteps: 600, maxRounds: 9 },
    isRanked: false,
  },
  daily: {
    ...GEMS_MODE,
    label: 'Daily',
    supportedOptions: [],
    defaultGemCount: 15,
    levels: 'generated',
    seed: 'day',
  },
  arena: {
    ...APPLES_MODE,
    label: 'Arena',
    supportedOptions: [],
    defaultGemCount: 4,
    players: 'arena',
    rules: {
      ...CLASSIC_RULES,
      roundSteps: 1200,
      keepsScore: true,
      killPoints: 50,
      dropEvery: 2,
      maxExtraFood: 20,
    },
    earlierRules: [CLASSIC_RULES],
    snakeColor: 'white',
  },
};
