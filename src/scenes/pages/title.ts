import { UsageError } from '../../common/errors';
import { formatCount, formatSize } from '../../common/format';
import { LEVEL_NAMES } from '../../game/campaign';
import { describeCategory, getCategory } from '../../game/leaderboard-category';
import { BoardOption, DEFAULT_SKILL, ModeName, MODES } from '../../game/modes';
import { GameRequest, resolveGameSetup } from '../../session/game-setup';
import { Session } from '../../session/session';
import { createRequest } from '../../session/settings';
import { HeldGame } from '../../store/saved-games';
import { getKeyNames } from '../../ui/widgets/key-names';
import { MenuItem, runMenu } from '../menu';
import { playGames, resumeGame } from '../play';
import { watchReplay } from '../replay';
import { showHelpPage } from './help';
import { createArenaItem, createRoomItem, showWatchMenu } from './multiplayer-menus';
import { showScoresPage } from './scores';
import { showSetupPage } from './setup';
import { DEFAULT_SIZE, DEFAULT_SPEED } from '../../game/setup';
import { describeDailyStatus, showDailyHistory } from './daily-history';
import { showLevelsPage } from './levels';

/** The solo modes that have an entry of their own, and what each is about. */
const SOLO_MODES = {
  gems: 'eat them all, in fewer steps than par',
  arcade: 'grow fast, speed up, catch the bonus',
  apples: 'grow until the board is full',
  campaign: 'twelve levels, three lives',
} as const;

/** A board that the autopilot fills in about a minute. */
const DEMO_GAME: GameRequest = {
  mode: 'apples',
  size: { width: 20, height: 12 },
  speed: 60,
  autopilot: true,
};

export function showTitleScreen(session: Session): Promise<void> {
  return runMenu(session, () => listTitleItems(session));
}

function listTitleItems(session: Session): MenuItem[] {
  const { lobby, player, store } = session;
  const { mode } = player.profile.getData().settings;
  const savedGames = player.ownerId ? store.savedGames.list(player.ownerId) : [];
  const createBarItem = (label: string, open: (session: Session) => Promise<void>): MenuItem => ({
    label,
    description: '',
    isInBar: true,
    open: () => open(session),
  });
  const listSavedItems = (): MenuItem[] =>
    savedGames.map((game) => createResumeItem(session, game.score.date.slice(5, 10), game));
  return [
    savedGames[0] && createResumeItem(session, 'Resume', savedGames[0]),
    createGameItem(session, 'Play', describeSettings(session), mode),
    {
      label: 'Levels',
      description: 'fixed boards, with a medal to win on each',
      open: () => showLevelsPage(session),
    },
    createGameItem(session, 'Daily', describeDailyStatus(session), 'daily'),
    mode !== 'gems' && createModeItem(session, 'gems'),
    createModeItem(session, 'arcade'),
    createModeItem(session, 'apples'),
    createCampaignItem(session),
    {
      label: 'Duel',
      description: 'against the computer or a friend',
      open: () => runMenu(session, () => listDuelItems(session), 'Duel'),
    },
    lobby && createArenaItem(session),
    savedGames[1] && createBarItem('Saved', () => runMenu(session, listSavedItems, 'Saved games')),
    createBarItem('History', showDailyHistory),
    createBarItem(
      'Watch',
      lobby ? showWatchMenu : () => runMenu(session, () => listReplayItems(session), 'Watch'),
    ),
    createBarItem('Scores', showScoresPage),
    createBarItem('Setup', showSetupPage),
    createBarItem('Help', showHelpPage),
  ].filter((item) => typeof item === 'object');
}

function createModeItem(session: Session, mode: keyof typeof SOLO_MODES): MenuItem {
  const changes = describeChanges(session, mode);
  const description = changes ? `${changes}: ${SOLO_MODES[mode]}` : SOLO_MODES[mode];
  return createGameItem(session, MODES[mode].label, description, mode);
}

/** Past the first level, the entry opens a choice between continuing and starting again. */
function createCampaignItem(session: Session): MenuItem {
  const firstStage =
    Math.min(session.player.profile.getData().campaignLevel, LEVEL_NAMES.length) - 1;
  const fromStart = createModeItem(session, 'campaign');
  if (firstStage === 0) return fromStart;
  const level = `level ${firstStage + 1}, ${LEVEL_NAMES[firstStage]}`;
  const items = [
    createGameItem(session, 'Continue', `from ${level}`, 'campaign', { firstStage }),
    { ...fromStart, label: 'From start' },
  ];
  return {
    label: 'Campaign',
    description: `you have reached ${level}`,
    open: () => runMenu(session, () => items, 'Campaign'),
  };
}

function createGameItem(
  session: Session,
  label: string,
  description: string,
  mode: ModeName,
  overrides?: Partial<GameRequest>,
): MenuItem {
  const { settings } = session.player.profile.getData();
  const open = (): Promise<void> =>
    playGames(session, {
      ...createRequest({ ...settings, mode }, session.store.levels),
      ...overrides,
    });
  return { label, description, open };
}

function createResumeItem(session: Session, label: string, game: HeldGame): MenuItem {
  const { mode, level, score, steps } = game.score;
  const name = (MODES[mode].seed === 'day' && level) || MODES[mode].label;
  return {
    label,
    description: `${name}: ${score} points after ${formatCount(steps, 'step')}`,
    open: () => resumeGame(session, game),
  };
}

function listDuelItems(session: Session): MenuItem[] {
  const { skill = DEFAULT_SKILL } = session.player.profile.getData().settings;
  const changes = describeChanges(session, 'duel');
  const sides = `two players: ${getKeyNames(session.customKeys).letters} against arrows`;
  return [
    createGameItem(
      session,
      'Computer',
      changes ? `${skill}, ${changes}` : `its skill is ${skill}; Setup changes that`,
      'duel',
      {
        autopilot: true,
      },
    ),
    createGameItem(session, 'Keyboard', changes ? `two players, ${changes}` : sides, 'duel', {
      autopilot: false,
    }),
    ...(session.lobby ? [createRoomItem(session, 'duel')] : []),
  ];
}

function listReplayItems(session: Session): MenuItem[] {
  const watchLastGame = async (): Promise<void> => {
    const replay = await session.replayRecorder?.readLastReplay();
    if (replay) await watchReplay(session, replay, true);
  };
  return [
    {
      label: 'Autopilot',
      description: 'fills a whole board',
      open: () => playGames(session, DEMO_GAME),
    },
    {
      label: 'Replay',
      description: 'your last game; Scores has the best ones',
      open: watchLastGame,
    },
  ];
}

/** Describes the game that Play starts. */
function describeSettings(session: Session): string {
  try {
    const request = createRequest(session.player.profile.getData().settings, session.store.levels);
    return describeCategory(getCategory(resolveGameSetup(request, session), false));
  } catch (error) {
    if (error instanceof UsageError) return 'needs a change in Setup';
    throw error;
  }
}

/** Describes how Setup changes the default game of `mode`, if it does. */
function describeChanges({ player }: Session, mode: ModeName): string | undefined {
  const { speed, gems, size, wrap, level } = player.profile.getData().settings;
  const { supportedOptions, food } = MODES[mode];
  const hasLevel = level !== undefined && supportedOptions.includes('level');
  const changes: Partial<Record<BoardOption, string | false>> = {
    level,
    size: !hasLevel && formatSize(size) !== formatSize(DEFAULT_SIZE) && formatSize(size),
    gems: gems !== undefined && formatCount(gems, food),
    speed: speed !== DEFAULT_SPEED && `speed ${speed}`,
    wrap: wrap && 'wrap',
  };
  const descriptions = supportedOptions.map((option) => changes[option]).filter(Boolean);
  return descriptions.join(', ') || undefined;
}
