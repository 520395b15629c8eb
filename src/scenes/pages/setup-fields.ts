import { Size } from '../../game/board';
import { SPEED_RANGE } from '../../game/limits';
import { BoardOption, DEFAULT_SKILL, MODE_NAMES, MODES, SKILLS } from '../../game/modes';
import { formatSize } from '../../common/format';
import { needsHalfBlocks } from '../../render/layout';
import { Settings } from '../../store/profiles';
import { getKeyNames } from '../../ui/widgets/key-names';
import { wrapIndex } from '../input';
import { Session } from '../../session/session';
import { listLevelNames } from '../../session/settings';

/** One editable row of the Setup page. */
export interface SetupField {
  readonly label: string;
  readonly help: string;
  /** The board option that the field sets. The field is disabled where the option does not apply. */
  readonly option?: BoardOption;
  formatValue(settings: Settings): string;
  /** Returns the settings update that selects the previous (`offset` -1) or next (1) value. */
  stepValue?(settings: Settings, offset: number): Partial<Settings>;
  /** The setting to edit as text, for a field with no `stepValue`. */
  readonly textSetting?: 'name' | 'keys';
}

const createRange = (min: number, max: number): number[] =>
  Array.from({ length: max - min + 1 }, (_, index) => min + index);

const SPEEDS = createRange(SPEED_RANGE.min, SPEED_RANGE.max);
const GEM_COUNTS = [undefined, ...createRange(1, 20), 25, 30, 40, 50, 75, 100, 200, 400, 800];
const SIZES: readonly Size[] = [
  { width: 12, height: 8 },
  { width: 20, height: 12 },
  { width: 28, height: 16 },
  { width: 38, height: 22 },
  { width: 78, height: 22 },
  { width: 30, height: 30 },
  { width: 44, height: 44 },
  { width: 78, height: 44 },
];

function getAdjacentChoice<T>(choices: readonly T[], current: T, offset: number): T {
  const index = choices.findIndex((choice) => JSON.stringify(choice) === JSON.stringify(current));
  return choices[wrapIndex(Math.max(0, index), offset, choices.length)];
}

export function createSetupFields(session: Session): SetupField[] {
  const { lobby, terminal } = session;
  const modes = MODE_NAMES.filter((mode) => lobby || MODES[mode].players !== 'arena');
  const sizes = SIZES.filter((size) => terminal.hasHalfBlocks || !needsHalfBlocks(size));
  const fields: SetupField[] = [
    {
      label: 'Mode',
      help: 'The game that Play starts. The other modes on the title screen use the settings below that apply to them.',
      formatValue: ({ mode }) => mode,
      stepValue: ({ mode }, offset) => ({ mode: getAdjacentChoice(modes, mode, offset) }),
    },
    {
      label: 'Speed',
      option: 'speed',
      help: `Steps a second, from ${SPEED_RANGE.min} to ${SPEED_RANGE.max}. In the campaign, the speed of the first level.`,
      formatValue: ({ speed }) => String(speed),
      stepValue: ({ speed }, offset) => ({ speed: getAdjacentChoice(SPEEDS, speed, offset) }),
    },
    {
      label: 'Gems',
      option: 'gems',
      help: 'How many gems are laid out, or how many apples lie on the board at a time.',
      formatValue: ({ gems, mode }) => String(gems ?? `default: ${MODES[mode].defaultGemCount}`),
      stepValue: ({ gems }, offset) => ({ gems: getAdjacentChoice(GEM_COUNTS, gems, offset) }),
    },
    {
      label: 'Size',
      option: 'size',
      help: 'Cells across and down. Above 38x22 the cells are drawn smaller.',
      formatValue: ({ size }) => formatSize(size),
      stepValue: ({ size }, offset) => ({ size: getAdjacentChoice(sizes, size, offset) }),
    },
    {
      label: 'Wrap',
      option: 'wrap',
      help: 'With wrap on, a snake that leaves by one edge comes back by the other.',
      formatValue: ({ wrap }) => (wrap ? 'on' : 'off'),
      stepValue: ({ wrap }) => ({ wrap: !wrap }),
    },
    {
      label: 'Level',
      option: 'level',
      help: 'One level of the campaign, or a file from the levels directory. It sets the size, and may set the gems.',
      formatValue: ({ level }) => level ?? 'none',
      stepValue: ({ level }, offset) => ({
        level: getAdjacentChoice(
          [undefined, ...listLevelNames(session.store.levels)],
          level,
          offset,
        ),
      }),
    },
    {
      label: 'Skill',
      help: 'How well the computer plays a duel.',
      formatValue: ({ skill = DEFAULT_SKILL }) => skill,
      stepValue: ({ skill = DEFAULT_SKILL }, offset) => ({
        skill: getAdjacentChoice(SKILLS, skill, offset),
      }),
    },
    {
      label: 'Keys',
      help: 'Four keys to steer with, besides the arrows. Press Enter, then your keys for up, left, down and right. Enter twice restores WASD.',
      formatValue: () => getKeyNames(session.customKeys).letters,
      textSetting: 'keys',
    },
  ];
  const name: SetupField = {
    label: 'Name',
    help: 'Your name on the leaderboards. Press Enter, type it, and press Enter again. Left empty, it is your login name.',
    formatValue: () => session.player.getIdentity().name,
    textSetting: 'name',
  };
  return lobby ? fields : [...fields, name];
}
