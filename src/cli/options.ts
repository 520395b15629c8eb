import { Command, CommanderError } from 'commander';
import { Size } from '../game/board';
import { Level } from '../game/level';
import { GEM_COUNT_RANGE, SEED_RANGE, SPEED_RANGE } from '../game/limits';
import { DEFAULT_SKILL, MODE_NAMES, ModeName, MODES, Skill, SKILLS } from '../game/modes';
import { UsageError } from '../common/errors';
import { DEFAULT_SIZE, DEFAULT_SPEED } from '../game/setup';
import { formatSize } from '../common/format';
import { GameRequest } from '../session/game-setup';
import { DisplayFlags } from '../terminal/capabilities';
import {
  parseBoardSize,
  parseDate,
  parseMode,
  SIZE_RANGE_TEXT,
  parseSkills,
  parseSteeringKeys,
  createIntegerParser,
} from './option-parsers';

export interface Flags extends DisplayFlags {
  readonly speed?: number;
  readonly gems?: number;
  readonly mode?: ModeName;
  readonly size?: Size;
  readonly wrap?: boolean;
  readonly level?: string;
  readonly seed?: number;
  /** A day number, from `--date`. */
  readonly date?: number;
  readonly autopilot?: boolean;
  readonly skill?: readonly Skill[];
  /** One command for each `--bot`. */
  readonly bot?: readonly string[];
  readonly botTimeout?: number;
  readonly room?: string;
  readonly roundSeconds?: number;
  readonly keys?: string;
  readonly name?: string;
  readonly record?: string;
  readonly dataDir?: string;
}

const GAME_OPTIONS = 'Game options:';

/**
 * Creates what the command line and SSH have in common. Options belong to the root command, so they
 * may precede or follow a subcommand. Options that the caller adds next are game options.
 */
export function createBaseCommand(name: string, level: { value: string; help: string }): Command {
  const speeds = `${SPEED_RANGE.min} to ${SPEED_RANGE.max} (default ${DEFAULT_SPEED})`;
  const sizes = `${SIZE_RANGE_TEXT} (default ${formatSize(DEFAULT_SIZE)})`;
  const gems = 'gems laid out (default 10), or apples at a time (1)';
  return throwUsageErrors(new Command(name))
    .configureOutput({ outputError: () => {} })
    .showSuggestionAfterError(false)
    .helpCommand(false)
    .usage('[mode | command] [options]')
    .addHelpText('after', `\nModes, each a command: ${MODE_NAMES.join(', ')}.`)
    .argument('[command...]')
    .option('--ascii', 'draw with ASCII only')
    .option('--no-color', 'draw without colour')
    .option(
      '--keys <four>',
      'your keys for up, left, down and right, as in zqsd',
      parseSteeringKeys,
    )
    .optionsGroup(GAME_OPTIONS)
    .option(
      '-s, --speed <n>',
      `steps a second, ${speeds}`,
      createIntegerParser('--speed', SPEED_RANGE),
    )
    .option('-g, --gems <n>', gems, createIntegerParser('--gems', GEM_COUNT_RANGE))
    .option('-m, --mode <name>', MODE_NAMES.join(', '), parseMode)
    .option('--size <WxH>', `the board, ${sizes}`, parseBoardSize)
    .option('--wrap', 'leave by one edge, come back by the other')
    .option(`--level <${level.value}>`, level.help)
    .option(
      '--seed <n>',
      'the same seed gives the same board',
      createIntegerParser('--seed', SEED_RANGE),
    )
    .option('--date <YYYY-MM-DD>', "an earlier day's daily board, as practice", parseDate)
    .option('--autopilot', 'the computer plays; in a duel, as your opponent')
    .option(
      '--skill <name>',
      `the computer in a duel: ${SKILLS.join(', ')} (default ${DEFAULT_SKILL})`,
      parseSkills,
    );
}

/** Adds a subcommand that refuses every game option not in `allowedOptions`. */
export function addSubcommand(
  root: Command,
  name: string,
  help: string,
  allowedOptions: readonly string[] | 'all' = [],
): Command {
  const command = throwUsageErrors(root.command(name).description(help));
  if (allowedOptions === 'all') return command;
  if (allowedOptions[0])
    command.addHelpText('after', `\nOf the game options, it takes ${allowedOptions.join(', ')}.`);
  return command.hook('preAction', () => {
    const unexpected = listGivenGameOptions(root).find(
      (option) => !allowedOptions.includes(option),
    );
    const allowed = allowedOptions[0] ? `only ${allowedOptions.join(', ')}` : 'none';
    if (unexpected)
      throw new UsageError(`${unexpected} is a game option, and ${name} takes ${allowed}`);
  });
}

export function addScoresCommand(root: Command): Command {
  const command = addSubcommand(root, 'scores', 'print the leaderboards', ['--mode']);
  return command.option('--json', 'print them as JSON');
}

export function addResumeCommand(root: Command, ...allowedOptions: string[]): Command {
  return addSubcommand(root, 'resume', 'continue a saved game', ['--mode', ...allowedOptions]);
}

export function addHelpCommand(root: Command): void {
  addSubcommand(root, 'help', 'print this help, or that of a command')
    .argument('[command]')
    .action((name?: string) =>
      (root.commands.find((command) => command.name() === name) ?? root).help(),
    );
}

/** Treats a mode name given as the command as `--mode`. Throws for any other unknown command. */
export function applyModeCommand(root: Command): void {
  const [name, extraArgument] = root.args;
  if (name === undefined) return;
  const mode = MODE_NAMES.find((other) => other === name.toLowerCase());
  if (!mode) {
    const commands = [...MODE_NAMES, ...root.commands.map((command) => command.name())].join(', ');
    throw new UsageError(
      `unknown command "${name}"; the commands are: ${commands}`,
      'See --help for the options, such as --level.',
    );
  }
  if (extraArgument !== undefined)
    throw new UsageError(`${mode} takes only options, not "${extraArgument}"`);
  const { mode: flagMode = mode } = root.opts<Flags>();
  if (flagMode !== mode)
    throw new UsageError(`the command is ${mode} and --mode is ${flagMode}; give only one`);
  root.setOptionValueWithSource('mode', mode, 'cli');
}

function listGivenGameOptions(root: Command): string[] {
  return root.options
    .filter((option) => option.helpGroupHeading === GAME_OPTIONS)
    .filter((option) => root.getOptionValueSource(option.attributeName()) === 'cli')
    .map((option) => `--${option.name()}`);
}

/** Returns the game that the flags ask for, or undefined for the title screen. */
export function parseRequest(
  root: Command,
  level?: Level,
  maxSkillCount = 1,
): GameRequest | undefined {
  if (listGivenGameOptions(root).length === 0) return undefined;
  const {
    mode = 'gems',
    speed,
    gems,
    size,
    wrap,
    seed,
    date,
    autopilot,
    skill = [],
  } = root.opts<Flags>();
  if (skill[0] && MODES[mode].players !== 'duel') {
    throw new UsageError(`--mode ${mode} cannot honour --skill; it is for --mode duel`);
  }
  if (date !== undefined && MODES[mode].seed !== 'day') {
    throw new UsageError(`--mode ${mode} cannot honour --date; it is for --mode daily`);
  }
  if (skill.length > maxSkillCount)
    throw new UsageError(`--skill takes two only in simulate, not "${skill.join()}"`);
  // `--skill` implies `--autopilot`.
  return {
    mode,
    speed,
    gems,
    size,
    wrap,
    seed,
    day: date,
    level,
    skill: skill[0],
    autopilot: autopilot || !!skill[0],
  };
}

/** Turns commander's errors into `UsageError`s that list the allowed options. */
function throwUsageErrors(command: Command): Command {
  return command.exitOverride((error: CommanderError) => {
    if (error.exitCode === 0) throw error;
    const flags = command.options.map(({ long }) => long).join(' ');
    throw new UsageError(error.message.replace(/^error: /, ''), `Options: ${flags} --help`);
  });
}
