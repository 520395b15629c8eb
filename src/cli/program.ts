import { existsSync, statSync } from 'node:fs';
import { Command } from 'commander';
import { version } from '../../package.json';
import { findBuiltInLevel, LEVEL_NAMES } from '../game/campaign';
import { UsageError } from '../common/errors';
import { wrapLines } from '../screen/text';
import { GameRequest } from '../session/game-setup';
import { DEFAULT_LIMITS } from '../server/limits';
import { readLevelFile } from '../store/files/level-file';
import { LevelDirectory } from '../store/files/level-directory';
import { addBotOptions } from './bot-options';
import { getDefaultDataDirectory } from './data-directory';
import { runBackupCommand } from './commands/backup';
import {
  runBanCommand,
  runBansCommand,
  runForgetCommand,
  runUnbanCommand,
} from './commands/moderation';
import {
  createBaseCommand,
  Flags,
  parseRequest,
  addResumeCommand,
  addScoresCommand,
  addSubcommand,
  addHelpCommand,
  applyModeCommand,
} from './options';
import { runPlayCommand, runResumeCommand } from './commands/play';
import { runReplayCommand, ReplayFlags } from './commands/replay';
import { runScoresCommand } from './commands/scores';
import type { ServeFlags } from './commands/serve';
import { runSimulateCommand } from './commands/simulate';
import {
  parseEndpoint,
  parsePublicAddress,
  Endpoint,
  createNonEmptyParser,
  parsePlayerName,
  PORT_RANGE,
  createIntegerParser,
} from './option-parsers';

const EXAMPLES = `
Examples:
  snake-tui                                 the title screen
  snake-tui --speed 12 --gems 5             straight to the board
  snake-tui daily                           today's board, the same for everyone
  snake-tui --size 78x22                    the assembly gem game
  snake-tui apples --size 30x30 --speed 5   the SDL apple game
  snake-tui duel --skill hard               you against the computer
  snake-tui --bot 'python3 bot.py'          watch your own program play
  snake-tui resume                          continue a saved game
  snake-tui simulate --level mine.txt       can this level be won?

Keys: arrows, WASD or HJKL steer; P pauses; R restarts; Esc leaves; Q quits.`;

const SHARED_OPTIONS = '\nIt also takes --data-dir <dir>, --keys <four>, --ascii and --no-color.';

const GAME_COUNT_RANGE = { min: 1, max: 1_000_000 };
const DEFAULT_HOST = '127.0.0.1';
const DEFAULT_PORT = 2222;
const PLAYER_COUNT_RANGE = { min: 1, max: 100_000 };

export function createProgram(): Command {
  const level = {
    value: 'name|file',
    help: 'a level of the campaign or of the levels directory, or a file',
  };
  const root = addBotOptions(createBaseCommand('snake-tui', level))
    .description('Snake on an emulated 80x25 BIOS text screen.')
    .option('--name <text>', 'your name on the leaderboards', parsePlayerName)
    .option(
      '--record <file>',
      'save the replay to this file',
      createNonEmptyParser('--record', 'a file'),
    )
    .optionsGroup('Options:')
    .option(
      '--data-dir <dir>',
      'where scores are stored',
      createNonEmptyParser('--data-dir', 'a directory'),
    )
    .version(version)
    .addHelpText('after', () => `\n${formatLevelList()}\n${EXAMPLES}`);
  const getFlags = (): Flags => root.opts<Flags>();
  const getDataDirectory = (): string => getFlags().dataDir ?? getDefaultDataDirectory();

  root.action(async () => {
    applyModeCommand(root);
    await runPlayCommand(getDataDirectory(), getFlags(), await readRequest(root, getDataDirectory));
  });

  addResumeCommand(root, '--name', '--record').action(() =>
    runResumeCommand(getDataDirectory(), getFlags()),
  );

  addScoresCommand(root).action(({ json }: { json?: boolean }) =>
    runScoresCommand(getDataDirectory(), getFlags(), json),
  );

  addSubcommand(root, 'replay', 'play back a recorded game', ['--name', '--record'])
    .argument('[file]', 'the replay (default: your last game)')
    .option('--verify', 'check its result, with no terminal')
    .option('--race', 'play its board against its ghost')
    .action((file: string | undefined, ownFlags: ReplayFlags) =>
      runReplayCommand(getDataDirectory, { ...getFlags(), ...ownFlags }, file),
    );

  addSubcommand(root, 'simulate', 'let the autopilot or a bot play, with no terminal', 'all')
    .configureHelp({ showGlobalOptions: true })
    .option(
      '--games <n>',
      'games, on seeds from --seed up',
      createIntegerParser('--games', GAME_COUNT_RANGE),
      1,
    )
    .action(async ({ games }: { games: number }) =>
      runSimulateCommand(
        (await readRequest(root, getDataDirectory, 2)) ?? { mode: 'gems' },
        getFlags(),
        games,
      ),
    );

  const { maxPlayers, maxPerAddress } = DEFAULT_LIMITS;
  addSubcommand(root, 'serve', 'host the game over SSH')
    .option('--host <addr>', `address to listen on (default ${DEFAULT_HOST})`, parseEndpoint)
    .option(
      '--port <n>',
      `port to listen on (default ${DEFAULT_PORT})`,
      createIntegerParser('--port', PORT_RANGE),
    )
    .option(
      '--public-address <host[:port]>',
      'the address that invitations show',
      parsePublicAddress,
    )
    .option(
      '--max-players <n>',
      'players at once',
      createIntegerParser('--max-players', PLAYER_COUNT_RANGE),
      maxPlayers,
    )
    .option(
      '--max-per-address <n>',
      'players from one address',
      createIntegerParser('--max-per-address', PLAYER_COUNT_RANGE),
      maxPerAddress,
    )
    .action(async (ownFlags: Omit<ServeFlags, keyof ListenFlags> & ListenFlags) => {
      const { runServeCommand } = await import('./commands/serve');
      await runServeCommand(getDataDirectory(), {
        ...getFlags(),
        ...ownFlags,
        ...resolveListenAddress(ownFlags),
      });
    });

  const banTarget = [
    '<name|key>',
    'a name as the screen or the log shows it, or a key fingerprint',
  ] as const;
  addSubcommand(root, 'ban', 'keep a name or a key out of the server')
    .argument(...banTarget)
    .action((target: string) => runBanCommand(getDataDirectory(), target));
  addSubcommand(root, 'unban', 'lift a ban')
    .argument(...banTarget)
    .action((target: string) => runUnbanCommand(getDataDirectory(), target));
  addSubcommand(root, 'bans', 'list the bans')
    .option('--json', 'print them as JSON')
    .action(({ json }: { json?: boolean }) => runBansCommand(getDataDirectory(), json));
  addSubcommand(root, 'forget', "delete a player's data, and free the name")
    .argument('<name>', "the player's name")
    .action((name: string) => runForgetCommand(getDataDirectory(), name));

  addSubcommand(root, 'backup', 'copy the data directory, even while it is in use')
    .argument(
      '<directory>',
      'a new or empty directory',
      createNonEmptyParser('backup', 'given a directory'),
    )
    .action((destination: string) => runBackupCommand(getDataDirectory(), destination));

  addHelpCommand(root);

  for (const command of root.commands) {
    if (command.name() !== 'simulate') command.addHelpText('after', SHARED_OPTIONS);
  }
  return root;
}

interface ListenFlags {
  readonly host?: Endpoint;
  readonly port?: number;
}

function resolveListenAddress({ host, port = host?.port }: ListenFlags): {
  host: string;
  port: number;
} {
  if (port !== (host?.port ?? port)) {
    throw new UsageError(`--host names port ${host?.port} and --port names ${port}; give only one`);
  }
  return { host: host?.address ?? DEFAULT_HOST, port: port ?? DEFAULT_PORT };
}

function formatLevelList(): string {
  return wrapLines(`Levels: ${LEVEL_NAMES.join(', ')}.`, 78).join('\n');
}

/** A built-in level comes first, then a file by that path, then one in the levels directory. */
async function readRequest(
  root: Command,
  getDataDirectory: () => string,
  maxSkillCount?: number,
): Promise<GameRequest | undefined> {
  const { level: name, wrap = false } = root.opts<Flags>();
  if (name === undefined) return parseRequest(root, undefined, maxSkillCount);
  const isFile = existsSync(name) && !statSync(name).isDirectory();
  const level =
    findBuiltInLevel(name) ??
    (isFile ? undefined : new LevelDirectory(getDataDirectory(), () => {}).findLevel(name, wrap)) ??
    (await readLevelFile(name, wrap));
  return parseRequest(root, level, maxSkillCount);
}
