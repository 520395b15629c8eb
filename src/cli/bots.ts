import type { Bot, BotOptions } from '../bot/bot';
import { DEFAULT_BOT_TIMEOUT_MS } from './bot-options';
import { Flags } from './options';
import { onTerminationSignal, raiseSignal } from './signals';
import { systemClock } from './system-clock';

/** Returns one bot for each `--bot`. `process.exit` and an uncaught exception kill them. */
export async function loadBots(flags: Flags, stderr: BotOptions['stderr']): Promise<Bot[]> {
  const { bot: commands, botTimeout: timeoutMs = DEFAULT_BOT_TIMEOUT_MS } = flags;
  if (!commands) return [];
  // A bundle of its own, so that a run without `--bot` loads neither it nor node:child_process.
  const { Bot } = await import('../bot/bot');
  const bots = commands.map((command, index) => {
    const label = commands.length > 1 ? `bot ${index + 1}` : 'bot';
    return new Bot({ command, label, timeoutMs, stderr, clock: systemClock });
  });
  process.on('exit', () => killBots(bots));
  return bots;
}

/**
 * For a command with no signal handlers of its own. A bot is in another session, so the terminal's
 * signals do not reach it: `bots` are killed or stopped here, before the signal's default action.
 */
export function forwardSignals(bots: readonly Bot[]): void {
  onTerminationSignal((signal) => {
    killBots(bots);
    raiseSignal(signal);
  });
  process.on('SIGTSTP', function suspendProcess() {
    using suspensions = new DisposableStack();
    for (const bot of bots) suspensions.use(bot.suspend());
    // This call returns after `fg`.
    raiseSignal('SIGTSTP');
    process.on('SIGTSTP', suspendProcess);
  });
}

function killBots(bots: readonly Bot[]): void {
  for (const bot of bots) bot.kill();
}
