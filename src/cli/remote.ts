import { Command } from 'commander';
import { UsageError } from '../common/errors';
import { ROUND_SECONDS_RANGE } from '../game/limits';
import { playInRoom } from '../scenes/multiplayer';
import { playGames, resumeLatestGame } from '../scenes/play';
import { resolveGameSetup } from '../session/game-setup';
import { Lobby } from '../multiplayer/lobby';
import { Scene } from '../session/session';
import { Store } from '../store/store';
import { getLevelByName } from '../session/settings';
import { showTitleScreen } from '../scenes/pages/title';
import { showWatchMenu } from '../scenes/pages/multiplayer-menus';
import { watchPlayerNamed, watchRoom } from '../scenes/spectate';
import { showWallScreen } from '../scenes/wall-screen';
import { CommandInterpreter, Reply } from '../server/context';
import {
  canDrawHalfBlocks,
  Capabilities,
  detectCapabilities,
  DisplayFlags,
} from '../terminal/capabilities';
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
import { formatError, getExitStatus } from './output';
import { generateScoreReport } from './commands/scores';
import { createIntegerParser, parseRoomName } from './option-parsers';
import { formatWhoReport } from './commands/who';

const MAX_COMMAND_LENGTH = 512;

/** The maximum numbers of leaderboards, and of games in each, that `scores` prints. */
const REPORT_LIMITS = { leaderboards: 100, games: 100 };

interface ServerState {
  readonly store: Store;
  readonly lobby: Lobby;
}

/** Parses SSH commands with the CLI's option definitions. `serverFlags` apply to every player. */
export function createRemoteInterpreter(
  server: ServerState,
  serverFlags: DisplayFlags,
): CommandInterpreter {
  return (command, env) => {
    let help = '';
    let reply: Reply | undefined;
    const root = createBaseCommand('ssh -t HOST --', {
      value: 'name',
      help: 'a level that Setup lists',
    })
      .option('--room <name>', 'a private room; --mode duel or arena opens it', parseRoomName)
      .option(
        '--round-seconds <n>',
        `the length of a round in an arena room, ${ROUND_SECONDS_RANGE.min} to ${ROUND_SECONDS_RANGE.max} (default 120)`,
        createIntegerParser('--round-seconds', ROUND_SECONDS_RANGE),
      )
      .configureOutput({ writeOut: (text) => (help += text), getOutHelpWidth: () => 80 });
    const getFlags = (): Flags => root.opts<Flags>();
    const getCapabilities = (): Capabilities =>
      detectCapabilities(env, {
        ascii: getFlags().ascii || serverFlags.ascii,
        color: getFlags().color && serverFlags.color,
      });
    const setPlayReply = (scene: Scene): void => {
      reply = { kind: 'play', scene, capabilities: getCapabilities(), customKeys: getFlags().keys };
    };

    root.action(() => {
      applyModeCommand(root);
      setPlayReply(createGameScene(root, server, getCapabilities()));
    });
    addResumeCommand(root).action(() =>
      setPlayReply((session) => resumeLatestGame(session, getFlags().mode)),
    );
    addSubcommand(root, 'watch', 'watch a game in progress', ['--room'])
      .argument('[name]', 'the player to follow')
      .option('--auto', 'a wall screen: the best public game, or the leaderboards')
      .action((name: string | undefined, { auto }: { auto?: boolean }) =>
        setPlayReply(createWatchScene(name, getFlags().room, auto)),
      );
    addSubcommand(root, 'who', 'list who is playing what')
      .option('--json', 'print them as JSON')
      .action(({ json }: { json?: boolean }) => {
        reply = {
          kind: 'print',
          chunks: [formatWhoReport(server.lobby, getCapabilities().unicode, json)],
        };
      });
    addScoresCommand(root).action(({ json }: { json?: boolean }) => {
      const options = {
        unicode: getCapabilities().unicode,
        mode: getFlags().mode,
        json,
        limits: REPORT_LIMITS,
      };
      reply = { kind: 'print', chunks: generateScoreReport(server.store, options) };
    });

    addHelpCommand(root);

    try {
      root.parse(splitCommand(command), { from: 'user' });
    } catch (error) {
      const exitStatus = getExitStatus(error);
      if (exitStatus !== 0) return { kind: 'error', message: formatError(error), exitStatus };
    }
    return reply ?? { kind: 'print', chunks: [help] };
  };
}

function createGameScene(
  root: Command,
  { store, lobby }: ServerState,
  capabilities: Capabilities,
): Scene {
  const { level, wrap = false, room, mode, roundSeconds } = root.opts<Flags>();
  const request = parseRequest(
    root,
    level === undefined ? undefined : getLevelByName(level, wrap, store.levels),
  );
  if (!request) return showTitleScreen;
  if (room === undefined) {
    if (roundSeconds !== undefined)
      throw new UsageError('--round-seconds is for a private arena: arena --room NAME');
    resolveGameSetup(request, {
      terminal: { hasHalfBlocks: canDrawHalfBlocks(capabilities) },
      lobby,
    });
    return (session) => playGames(session, request);
  }
  if (request.autopilot)
    throw new UsageError('a room is for people: it takes no --autopilot or --skill');
  return (session) => playInRoom(session, room, { ...request, mode, roundSeconds });
}

function createWatchScene(name?: string, room?: string, isAuto?: boolean): Scene {
  if (isAuto && (name || room))
    throw new UsageError('watch --auto chooses among the public games; give it no name or --room');
  if (isAuto) return showWallScreen;
  if (name && room) throw new UsageError(`watch either "${name}" or --room "${room}", not both`);
  if (room) return (session) => watchRoom(session, room);
  return name ? (session) => watchPlayerNamed(session, name) : showWatchMenu;
}

/** Splits `command` at unquoted whitespace, and drops the leading `--` that some clients send. */
function splitCommand(command: string): string[] {
  if (command.length > MAX_COMMAND_LENGTH) {
    throw new UsageError(`a command may be at most ${MAX_COMMAND_LENGTH} characters long`);
  }
  const words = (command.match(/(?:"[^"]*"|'[^']*'|\S)+/g) ?? []).map((word) =>
    word.replace(/"([^"]*)"|'([^']*)'/g, '$1$2'),
  );
  return words[0] === '--' ? words.slice(1) : words;
}
