import { userInfo } from 'node:os';
import type { Bot } from '../../bot/bot';
import { sanitizeName } from '../../common/printable';
import { Scheduler } from '../../common/scheduler';
import { BOT_NAME } from '../../play/controller';
import { showTitleScreen } from '../../scenes/pages/title';
import { playGames, resumeLatestGame } from '../../scenes/play';
import { ExitMessages } from '../../session/exit-messages';
import { GameRequest, resolveGameSetup } from '../../session/game-setup';
import { createLocalPlayer } from '../../session/player';
import { runSession, Scene, Session } from '../../session/session';
import { checkRecordable } from '../../store/files/replay-file';
import { ReplayRecorder } from '../../store/files/replay-recorder';
import { LOCAL_OWNER } from '../../store/profiles';
import { getOwnerId } from '../../store/saved-games';
import { Store } from '../../store/store';
import { canDrawHalfBlocks, detectCapabilities } from '../../terminal/capabilities';
import { Terminal } from '../../terminal/terminal';
import { validateBotFlags } from '../bot-options';
import { loadBots } from '../bots';
import { openStoreWithProgress } from '../open-store';
import { Flags } from '../options';
import { formatError } from '../output';
import { systemClock } from '../system-clock';
import { withTerminal } from '../tty';

export function hasHalfBlocks(flags: Flags): boolean {
  return canDrawHalfBlocks(detectCapabilities(process.env, flags));
}

/** Starts the game of `request`, or with none the title screen. */
export async function runPlayCommand(
  dataDirectory: string,
  flags: Flags,
  request?: GameRequest,
): Promise<void> {
  if (!request) return runLocalScene(dataDirectory, flags, showTitleScreen);
  // An invalid request is refused before the terminal is touched.
  validateBotFlags(flags, 'play');
  resolveGameSetup(request, { terminal: { hasHalfBlocks: hasHalfBlocks(flags) } });
  const bot = (await loadBots(flags, 'capture')).at(0);
  const botPlayer = bot && {
    name: flags.name ?? BOT_NAME,
    createController: (snakeName: string) => bot.createController(snakeName),
  };
  const scene: Scene = (session) => playGames(session, request, botPlayer);
  return runLocalScene(dataDirectory, flags, scene, { bot });
}

export function runResumeCommand(dataDirectory: string, flags: Flags): Promise<void> {
  return runLocalScene(dataDirectory, flags, (session) => resumeLatestGame(session, flags.mode), {
    check: (store) => store.savedGames.getLatest(getOwnerId(LOCAL_OWNER), flags.mode),
  });
}

interface LocalSceneOptions {
  /** Can throw before the terminal is touched. */
  readonly check?: (store: Store) => unknown;
  /** Suspended with this process, and stopped when the scene ends. */
  readonly bot?: Bot;
}

/** Runs a scene on this process's terminal. */
export async function runLocalScene(
  dataDirectory: string,
  flags: Flags,
  scene: Scene,
  { check, bot }: LocalSceneOptions = {},
): Promise<void> {
  if (flags.record) await checkRecordable(flags.record);
  const exitMessages = new ExitMessages();
  const store = openStoreWithProgress(dataDirectory, (message) =>
    exitMessages.warnings.add(message),
  );
  store.tolerateDamage();
  const scheduler = new Scheduler();
  const session: Omit<Session, 'terminal'> & { replayRecorder: ReplayRecorder; lobby?: undefined } =
    {
      clock: systemClock,
      customKeys: flags.keys,
      store,
      player: createLocalPlayer(store.profiles.load(LOCAL_OWNER), getLoginName(), flags.name),
      exitMessages,
      replayRecorder: new ReplayRecorder(dataDirectory, flags.record),
      runInBackground: (work, signal) => scheduler.run(session, work, signal),
    };
  let saveErrors: string[] = [];
  try {
    check?.(store);
    void exitMessages.trackWrite(store.recover());
    const runOnTerminal = async (terminal: Terminal): Promise<void> => {
      try {
        await runSession({ ...session, terminal }, scene);
      } finally {
        // Restore the terminal first, because a write can wait for another process's lock.
        terminal.close();
        await bot?.stop();
        await exitMessages.getPendingWrites();
        saveErrors = await store.close();
      }
    };
    await withTerminal(
      detectCapabilities(process.env, flags),
      runOnTerminal,
      bot && (() => bot.suspend()),
    );
  } finally {
    const readError = store.getReadError();
    if (readError) exitMessages.warnings.add(readError.message);
    for (const line of bot?.listStderrLines() ?? []) process.stderr.write(`${line}\n`);
    for (const line of exitMessages.listShareLines()) process.stdout.write(`${line}\n`);
    for (const message of [...exitMessages.takeNotices(), ...exitMessages.warnings, ...saveErrors])
      process.stderr.write(formatError(message));
  }
}

/** In a container, the user may have no account entry. */
function getLoginName(): string {
  try {
    return sanitizeName(userInfo().username);
  } catch {
    return 'player';
  }
}
