import { getOpponentPilot } from '../autopilot/opponent';
import { hasPar } from '../autopilot/par';
import { AUTOPILOT_NAME, createPilot } from '../autopilot/pilot';
import { CommandLog } from '../game/command-log';
import { Category } from '../game/leaderboard-category';
import { DEFAULT_SKILL } from '../game/modes';
import { compareResults } from '../game/result';
import { Setup } from '../game/setup';
import { createGame } from '../game/start';
import { Game } from '../game/state';
import {
  BOT_NAME,
  createKeyboardController,
  createPilotController,
  createReplayController,
  SnakeController,
} from '../play/controller';
import { createOwnedMatch } from '../play/create-match';
import { getCurrentDay } from '../play/default-seed';
import { createGhost } from '../play/ghost';
import { endWhenStuck, endWithLog, runHeadless } from '../play/headless';
import { MatchClient } from '../play/match-client';
import { ExitReason } from '../play/participant';
import { checkDrawable } from '../render/layout';
import { findGhostReplay, getBest, isFixedBoard } from '../session/board-records';
import { GameRecorder } from '../session/game-recorder';
import { GameRequest } from '../session/game-setup';
import { joinMatch } from '../session/join-match';
import { ParTask } from '../session/par';
import { Session } from '../session/session';
import { Replay } from '../store/files/replay-format';
import { ResumedGame } from '../store/saved-games';
import { HudData } from '../ui/hud/hud-data';
import { SOLO_SNAKE_NAME } from '../ui/hud/overlays';
import { createResultDialog, ResultDetails } from '../ui/hud/result-dialog';
import { getKeyNames } from '../ui/widgets/key-names';
import { KeyLabels } from '../ui/widgets/styled-text';
import { showResult } from './result';

/** A user's program. It steers the solo snake, or the opponent in a duel. */
export interface BotPlayer {
  readonly name: string;
  /** Called once for each game, with the snake's name on screen. */
  readonly createController: (snakeName: string) => SnakeController;
}

/** One attempt at one board. */
export interface Attempt extends Pick<GameRequest, 'autopilot' | 'skill'> {
  readonly setup: Setup;
  readonly category: Category;
  readonly resumed?: ResumedGame;
  readonly bot?: BotPlayer;
  /** The run to beat. The default is the player's best stored win on the board. */
  readonly ghost?: Replay;
  readonly practiceReason?: string;
  /** What Enter does after a win, in place of "play again". */
  readonly nextLabel?: string;
}

/** What the player chose at the end of an attempt. */
export type AttemptEnd =
  | { readonly kind: 'leave' }
  | { readonly kind: 'next'; readonly isWon: boolean }
  /** `ghost` is the best run on the board so far. */
  | { readonly kind: 'retry'; readonly ghost?: Replay };

/** Plays one game, saves it, and shows its result. */
export async function playAttempt(session: Session, attempt: Attempt): Promise<AttemptEnd> {
  const { setup, resumed, autopilot, skill = DEFAULT_SKILL } = attempt;
  const { store, player } = session;
  const game = createGame(setup);
  const commandLog = resumed?.replay.commandLog ?? new CommandLog();
  if (resumed) await fastForwardGame(session, game, resumed);
  const controllers = createControllers(game, attempt, session.customKeys);
  const humans = controllers.filter(({ turns }) => turns);
  const isHuman = humans.length > 0;
  const pilotName = attempt.bot?.name ?? AUTOPILOT_NAME;
  const recorder = new GameRecorder(session, { ...attempt, game, commandLog, isHuman, pilotName });
  const hudData = loadHudData(session, attempt, recorder.practiceReason);
  const match = createOwnedMatch(game, controllers, session.clock, {
    commandLog,
    opponentSkill: isHuman && autopilot ? skill : undefined,
    endCondition: isHuman ? undefined : endWhenStuck,
    onStep: recorder.handleStep,
    onPause() {
      recorder.handlePause();
      hudData.practiceReason = recorder.practiceReason;
    },
  });
  // Neither par nor the ghost delays the first frame.
  using parTask = new ParTask(session, setup, (par) => {
    hudData.par = par;
    recorder.setPar(par);
    match.redraw();
  });
  let { ghost } = attempt;
  const loadGhost = async (client: MatchClient): Promise<void> => {
    if (isHuman)
      ghost ??= await findGhostReplay(store, player.getIdentity(), setup, session.runInBackground);
    client.ghost = ghost && createGhost(ghost.setup, ghost.commandLog);
    if (ghost) match.redraw();
  };

  let client: MatchClient;
  let exitReason: ExitReason | undefined;
  try {
    checkDrawable(setup.size, session.terminal.hasHalfBlocks);
    const restart = isHuman ? (hasPar(setup) ? 'always' : 'paused') : undefined;
    const joined = joinMatch(session, match, {
      controllers: humans,
      hudData,
      restart,
      spectatorLabel: pilotName,
    });
    client = joined.client;
    void loadGhost(client);
    exitReason = await joined.exit;
  } finally {
    // Q, a signal, a dropped connection and an exception all pass through here.
    if (exitReason === 'restart') recorder.abandon();
    else recorder.finish(match.outcome ?? 'quit');
    parTask.isRetained = match.outcome === 'won';
  }
  if (exitReason === 'restart') return { kind: 'retry', ghost };
  if (match.outcome === 'quit') return { kind: 'leave' };

  const isWon = match.outcome === 'won';
  const keys = getResultKeys(attempt, isWon, getKeyNames(session.customKeys).restart);
  const getGhostDetails = (): ResultDetails => ({
    ghost: ghost?.result,
    isGhostOwn: ghost?.player === player.getIdentity().name,
  });
  const action = await showResult(session, {
    game,
    createDialog: () =>
      createResultDialog(client, isHuman || attempt.bot ? humans : controllers, keys, {
        playerName: isHuman ? undefined : pilotName,
        isAutomated: !isHuman,
        ...recorder.getResultDetails(),
        ...getGhostDetails(),
      }),
    actions: ['confirm', 'restart'],
    details: parTask.done.then(() => recorder.saving),
  });
  if (action !== 'restart') return action ? { kind: 'next', isWon } : { kind: 'leave' };
  const replay = recorder.getReplay();
  const isNewBest =
    isHuman &&
    isWon &&
    game.mode.food === 'gem' &&
    (!ghost || compareResults(replay.result, ghost.result) < 0);
  return { kind: 'retry', ghost: isNewBest ? replay : ghost };
}

/** Plays `game` to its saved step. If that is cancelled, `resumed` is saved again, to release it. */
async function fastForwardGame(
  { store, player, exitMessages, runInBackground }: Session,
  game: Game,
  resumed: ResumedGame,
): Promise<void> {
  const { commandLog } = resumed.replay;
  const controllers = [createReplayController('', commandLog)];
  try {
    await runInBackground(runHeadless(game, controllers, endWithLog(commandLog, 'quit')));
  } catch (error) {
    const { lastForgetId } = player;
    void exitMessages.trackWrite(store.games.saveGame({ ...resumed, lastForgetId }));
    throw error;
  }
}

/** Merges the hints for Enter and `retryKey` where both start the same board. */
function getResultKeys(
  { setup, nextLabel, practiceReason }: Attempt,
  isWon: boolean,
  retryKey: string,
): KeyLabels {
  if (isWon && nextLabel) return { Enter: nextLabel, [retryKey]: 'same board' };
  const isBoardRepeated =
    nextLabel !== undefined || (setup.mode === 'daily' ? !practiceReason : isFixedBoard(setup));
  return isBoardRepeated
    ? { [`Enter, ${retryKey}`]: 'play again' }
    : { Enter: 'play again', [retryKey]: 'same board' };
}

function loadHudData(
  { store: { leaderboards }, player }: Session,
  { setup, category, ghost }: Attempt,
  practiceReason?: string,
): HudData {
  const { best, isBestInSteps } = getBest(leaderboards, setup, category);
  // A practice board has no leaderboard of its own, so its best is the run to beat.
  const ghostSteps = ghost?.result.outcome === 'won' ? ghost.result.steps : 0;
  return {
    best: isBestInSteps && practiceReason && ghostSteps ? ghostSteps : best,
    isBestInSteps,
    practiceReason,
    streak:
      setup.mode === 'daily'
        ? leaderboards.getStreak(player.getIdentity(), getCurrentDay())
        : undefined,
  };
}

function createControllers(
  game: Game,
  { autopilot, skill = DEFAULT_SKILL, bot }: Attempt,
  customKeys?: string,
): SnakeController[] {
  if (bot) {
    return game.snakes.length === 1
      ? [bot.createController(SOLO_SNAKE_NAME)]
      : [createKeyboardController('Player'), bot.createController(BOT_NAME)];
  }
  if (game.snakes.length === 1) {
    return [
      autopilot
        ? createPilotController(SOLO_SNAKE_NAME, createPilot(game))
        : createKeyboardController(SOLO_SNAKE_NAME),
    ];
  }
  return autopilot
    ? [
        createKeyboardController('Player'),
        createPilotController('Computer', getOpponentPilot(skill)),
      ]
    : [
        createKeyboardController(getKeyNames(customKeys).letters),
        createKeyboardController('Arrows'),
      ];
}
