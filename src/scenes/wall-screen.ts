import { UnavailableError } from '../common/errors';
import { FeaturedGame, findFeaturedGame, getInterest } from '../multiplayer/featured-game';
import { formatJoinCommand } from '../multiplayer/invitation';
import { Match } from '../play/match';
import { fitName } from '../screen/names';
import { getLobby, getServerHost, Session } from '../session/session';
import { Score } from '../store/score';
import { drawWallPage, WALL_SCORE_COUNT } from '../ui/widgets/wall-page';
import { readChoice } from './input';
import { drawMatchResult, spectateMatch, SpectateTarget, SUBJECT_NAME_WIDTH } from './spectate';

const POLL_INTERVAL_MS = 1000;
const LEADERBOARD_DISPLAY_MS = 8000;
const RESULT_DISPLAY_MS = 4000;
/** A game is shown for at least this long, and dropped after a pause of this length. */
const SWITCH_DELAY_MS = 5000;
const MAX_LEADERBOARD_COUNT = 8;

/** `watch --auto`: shows public games, or else the leaderboards, until Esc or Q. */
export async function showWallScreen(session: Session): Promise<void> {
  const { terminal, clock } = session;
  const host = getServerHost(session);
  const command = formatJoinCommand(host.getPublicAddress());
  let page = { index: -1, scores: [] as Score[], endMs: 0 };
  for (;;) {
    host.resetIdleTimeout();
    const game = findFeaturedGame(host.lobby, terminal.hasHalfBlocks);
    const exitReason = game && (await showGame(session, game));
    if (exitReason === 'left') return;
    if (exitReason === 'ended') {
      page = { ...page, index: -1, endMs: 0 };
      continue;
    }
    if (clock.now() >= page.endMs) {
      const index = page.index + 1;
      page = {
        index,
        scores: loadScores(session, index),
        endMs: clock.now() + LEADERBOARD_DISPLAY_MS,
      };
    }
    drawWallPage(terminal, page.scores, command);
    if ((await readChoice(session, { refreshMs: POLL_INTERVAL_MS })) === 'leave') return;
  }
}

/** `pageIndex` cycles through the leaderboards with the most players. */
function loadScores({ store: { leaderboards } }: Session, pageIndex: number): Score[] {
  const popular = leaderboards.listPopular(MAX_LEADERBOARD_COUNT);
  if (popular.length === 0) return [];
  return leaderboards.listBests(popular[pageIndex % popular.length].category, WALL_SCORE_COUNT);
}

/** Resolves to `refused` if the server has no slots for another spectator of `game`. */
async function showGame(
  session: Session,
  { client: { match, controllers }, hudData, member }: FeaturedGame,
): Promise<'left' | 'ended' | 'refused'> {
  const target: SpectateTarget = match.seating.scoreboard
    ? { match, hudData, subject: 'the arena' }
    : {
        match,
        hudData,
        subject: fitName(member.getIdentity().name, SUBJECT_NAME_WIDTH),
        followed: controllers[0],
      };
  try {
    const client = await spectateMatch(session, target, createSwitchCondition(session, match));
    if (!client) return 'left';
    if (!match.outcome || !drawMatchResult(client, target)) return 'ended';
  } catch (error) {
    if (error instanceof UnavailableError) return 'refused';
    throw error;
  }
  const { clock } = session;
  for (const endMs = clock.now() + RESULT_DISPLAY_MS; clock.now() < endMs;)
    if ((await readChoice(session, { refreshMs: endMs - clock.now() })) === 'leave') return 'left';
  return 'ended';
}

/** Returns a predicate to poll: true once `match` has stalled, or another game is more interesting. */
function createSwitchCondition(session: Session, match: Match): () => boolean {
  const { clock, terminal } = session;
  const startMs = clock.now();
  let lastLiveMs = startMs;
  return () => {
    const interest = getInterest(match);
    if (interest === 0) return clock.now() - lastLiveMs >= SWITCH_DELAY_MS;
    lastLiveMs = clock.now();
    if (lastLiveMs - startMs < SWITCH_DELAY_MS || match.state.kind === 'roundEnd') return false;
    const best = findFeaturedGame(getLobby(session), terminal.hasHalfBlocks);
    return best !== undefined && getInterest(best.client.match) > interest;
  };
}
