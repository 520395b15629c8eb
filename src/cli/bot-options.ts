import { Command } from 'commander';
import { UsageError } from '../common/errors';
import { MODES } from '../game/modes';
import { createIntegerParser, createNonEmptyParser } from './option-parsers';
import { Flags } from './options';

export const DEFAULT_BOT_TIMEOUT_MS = 3000;
const BOT_TIMEOUT_RANGE_MS = { min: 1, max: 3_600_000 };

/** Only the local command line has these options, so SSH rejects them as unknown. */
export function addBotOptions(root: Command): Command {
  const parseCommand = createNonEmptyParser('--bot', 'a command');
  return root
    .option(
      '--bot <command>',
      'your program plays; in a duel, as your opponent',
      (text, previous: string[] = []) => [...previous, parseCommand(text)],
    )
    .option(
      '--bot-timeout <ms>',
      `the limit for each answer of a bot (default ${DEFAULT_BOT_TIMEOUT_MS})`,
      createIntegerParser('--bot-timeout', BOT_TIMEOUT_RANGE_MS),
    );
}

/** Throws a `UsageError` unless `command` can honour every bot option in `flags`. */
export function validateBotFlags(flags: Flags, command: 'play' | 'simulate'): void {
  const { bot: botCommands = [], botTimeout, autopilot, skill = [], mode = 'gems' } = flags;
  const botCount = botCommands.length;
  if (botCount === 0) {
    if (botTimeout !== undefined) throw new UsageError(`--bot-timeout ${botTimeout} needs --bot`);
    return;
  }
  const { players } = MODES[mode];
  if (players === 'arena')
    throw new UsageError(`--mode ${mode} cannot honour --bot; a bot plays only local modes`);
  if (autopilot) throw new UsageError('give --bot or --autopilot, not both');
  const isSimulatedDuel = command === 'simulate' && players === 'duel';
  if (botCount > (isSimulatedDuel ? 2 : 1)) {
    throw new UsageError(
      `--bot is given ${botCount} times; give it once, or twice in simulate --mode duel`,
    );
  }
  if (skill.length === 0) return;
  if (!isSimulatedDuel)
    throw new UsageError('give --bot or --skill, not both, except in simulate --mode duel');
  if (botCount + skill.length > 2) {
    throw new UsageError(
      `a duel has 2 snakes, but --bot and --skill ${skill.join()} name ${botCount + skill.length}`,
    );
  }
}
