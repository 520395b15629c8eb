import { capitalize, formatCount } from '../../common/format';
import {
  compareResults,
  getMedal,
  getMedalLimit,
  getOutcome,
  Medal,
  Result,
} from '../../game/result';
import { Game } from '../../game/state';
import { SnakeController } from '../../play/controller';
import { Match } from '../../play/match';
import { MatchClient } from '../../play/match-client';
import { MEDAL_COLORS, STYLE } from '../../render/theme';
import { Color } from '../../screen/attribute';
import { fitText } from '../../screen/text';
import { Ranking } from '../../store/leaderboards';
import { Score } from '../../store/score';
import { Dialog } from '../widgets/dialog';
import { getKeyNames } from '../widgets/key-names';
import { createText, formatKeyHints, KeyLabels, StyledText } from '../widgets/styled-text';
import { describeRoundEnd, formatRoundTally } from './overlays';
import { formatShareLine } from './share-line';
import { fitName } from '../../screen/names';

/** What the result dialog shows besides the game itself. */
export interface ResultDetails {
  readonly par?: number;
  /** Undefined for a game that is not the player's own. */
  readonly score?: Score;
  /** The player's best on the leaderboard before this game. */
  readonly previousBest?: Score;
  /** The result of the run that was raced. */
  readonly ghost?: Result;
  readonly isGhostOwn?: boolean;
  readonly ranking?: Ranking;
  /** Defined for a daily game. */
  readonly streak?: number;
  readonly warning?: string;
  readonly practiceReason?: string;
  /** True for a game of a bot or the autopilot. Like a practice game, it earns no medal. */
  readonly isAutomated?: boolean;
  /** Who played the first snake, in a game that is not the viewer's own. */
  readonly playerName?: string;
  /** A line that can change while the dialog is on screen. */
  readonly statusLine?: string;
}

const GOLD_MEDAL_ART: readonly StyledText[] = [
  createText('▀██▄   ▄██▀', Color.LightRed),
  createText('▀██▄██▀', Color.LightRed),
  ...['▄███████▄', '☼   ███GOLD████   ☼', '▀███████▀'].map((row) => createText(row, Color.Yellow)),
];

const TROPHY_ART: readonly StyledText[] = [
  '☼         ▄▄███████████████▄▄         ☼',
  '☼     ██ ███████████████ ██     ☼',
  '▀█▄███████████████▄█▀',
  '☼        ▀███████████▀        ☼',
  '▀█████▀',
  '▄▄▄▄███▄▄▄▄',
].map((row) => createText(row, Color.Yellow));

/** `ownControllers` are the snakes whose win is headed `YOU WIN`. */
export function createResultDialog(
  { match, customKeys }: MatchClient,
  ownControllers: readonly SnakeController[],
  keys: KeyLabels,
  details: ResultDetails = {},
): Dialog {
  const { game } = match;
  const { par, score, streak, warning, statusLine, practiceReason, isAutomated } = details;
  const ownOutcomes = ownControllers.map((controller) => match.getOutcomeFor(controller));
  const isWon = ownOutcomes.includes('won');
  const medal = par && getOutcome(game) === 'won' ? getMedal(game.steps, par) : undefined;
  const awardedMedal = isAutomated || practiceReason ? undefined : medal;
  const isCampaign = game.setup.levels.length > 1;
  const art =
    isWon && isCampaign ? TROPHY_ART : score && awardedMedal === 'gold' ? GOLD_MEDAL_ART : [];
  const lines = [
    art.length > 0 && [],
    ...art,
    [],
    ...describeOutcome(match),
    par && medal && formatPar(par, awardedMedal),
    par && score && formatNextMedal(medal, game.steps, par),
    formatComparison(details),
    warning ? createText(fitText(warning, 60), STYLE.bad) : formatRanking(details),
    practiceReason && createText(`Practice: ${practiceReason}`, STYLE.notable),
    streak && createText(`Streak: ${formatCount(streak, 'day')}`, STYLE.good),
    streak !== undefined && score && createText(formatShareLine(score), STYLE.key),
    statusLine !== undefined && createText(statusLine, STYLE.notable),
    [],
    formatKeyHints({ ...keys, Esc: 'leave', [getKeyNames(customKeys).quit]: 'quit' }),
  ].filter((line) => typeof line === 'object');
  if (isWon) return { title: 'YOU WIN', color: art[0] ? Color.Yellow : Color.LightGreen, lines };
  const winnerName = ownControllers.length === 0 && findWinnerName(match, details.playerName);
  if (winnerName)
    return { title: `${fitName(winnerName, 20)} WINS`, color: Color.LightGreen, lines };
  const isLost = match.outcome === 'lost' || ownOutcomes.includes('lost');
  return { title: 'GAME OVER', color: isLost ? Color.LightRed : Color.LightCyan, lines };
}

function findWinnerName(match: Match, playerName?: string): string | undefined {
  const winner = match.controllers.find(
    (controller) => controller && match.getOutcomeFor(controller) === 'won',
  );
  return winner && (winner === match.controllers[0] ? (playerName ?? winner.name) : winner.name);
}

function formatPar(par: number, medal?: Medal): StyledText {
  return medal
    ? createText(`${capitalize(medal)} medal: par is ${par}`, MEDAL_COLORS[medal])
    : createText(`Par is ${par}`);
}

function formatNextMedal(
  medal: Medal | undefined,
  steps: number,
  par: number,
): StyledText | undefined {
  if (!medal || medal === 'gold') return undefined;
  const nextMedal = medal === 'silver' ? 'gold' : 'silver';
  const maxSteps = getMedalLimit(nextMedal, par);
  return createText(
    `${capitalize(nextMedal)} needs ${formatCount(maxSteps, 'step')}: ${steps - maxSteps} fewer`,
    MEDAL_COLORS[nextMedal],
  );
}

function describeOutcome(match: Match): StyledText[] {
  const { game, controllers, outcome } = match;
  const isDuel = game.mode.players === 'duel';
  const headline = getHeadline(match, isDuel);
  const hasCause = outcome === 'lost' || (isDuel && outcome === 'won');
  return [
    ...(headline ? [createText(headline, STYLE.strong)] : []),
    ...(hasCause ? describeRoundEnd(game, controllers) : []),
    isDuel ? formatRoundTally(game, controllers) : formatPoints(game),
  ];
}

function getHeadline(
  { game, controllers, state, outcome }: Match,
  isDuel: boolean,
): string | undefined {
  if (state.kind === 'ended' && state.forfeitedBy)
    return `${state.forfeitedBy.name} left, and forfeits`;
  if (outcome === 'quit') return 'The player left the game here';
  if (outcome === 'stuck')
    return `Stuck: nothing eaten in ${formatCount(game.steps - game.lastFoodStep, 'step')}`;
  if (outcome === 'drawn') return 'The duel is drawn';
  if (isDuel) return `The duel goes to ${controllers[outcome === 'won' ? 0 : 1]?.name}`;
  return outcome === 'won' ? game.mode.victoryMessage : undefined;
}

function formatPoints({ snakes, steps, lives, mode }: Game): StyledText {
  const livesText =
    mode.lives > 1 && lives > 0 ? `, with ${formatCount(lives, 'life', 'lives')} left` : '';
  return createText(`${snakes[0].score} points in ${formatCount(steps, 'step')}${livesText}`);
}

/** Compares a win with the ghost that it raced, and any other game with the player's best. */
function formatComparison({
  score,
  previousBest,
  ghost,
  isGhostOwn,
}: ResultDetails): StyledText | undefined {
  if (score?.outcome === 'won' && ghost?.outcome === 'won') {
    const lead = ghost.steps - score.steps;
    const gap = lead
      ? `${formatCount(Math.abs(lead), 'step')} ${lead > 0 ? 'ahead of' : 'behind'}`
      : 'Tied with';
    const rival = isGhostOwn ? 'your best' : 'the ghost';
    return createText(`${gap} ${rival}`, lead > 0 ? STYLE.good : STYLE.text);
  }
  if (!score?.score || !previousBest) return undefined;
  const { outcome, steps, par } = previousBest;
  const best =
    outcome === 'won'
      ? formatCount(steps, 'step') + (par ? `, par ${par}` : '')
      : `${previousBest.score} points`;
  return compareResults(score, previousBest) < 0
    ? createText(`Your best yet! It was ${best}`, STYLE.good)
    : createText(`Your best is ${best}`);
}

function formatRanking({ ranking }: ResultDetails): StyledText | undefined {
  if (!ranking) return undefined;
  const { rank, gameCount, playerCount, isRecord } = ranking;
  const rankText = playerCount > 1 ? `Rank ${rank} of ${playerCount}` : '';
  if (isRecord) return createText(`☼ New record! ${rankText && `${rankText} `}☼`, STYLE.notable);
  if (gameCount === 1) return createText('Your best so far, and the first on this leaderboard');
  return rankText ? createText(rankText) : undefined;
}
