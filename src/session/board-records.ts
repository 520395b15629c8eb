import { WorkRunner } from '../common/scheduler';
import { hasPar } from '../autopilot/par';
import { Category, getCategory } from '../game/leaderboard-category';
import { MODES } from '../game/modes';
import { compareResults } from '../game/result';
import { POINTS_PER_GEM } from '../game/rules';
import { Setup } from '../game/setup';
import { Replay } from '../store/files/replay-format';
import { Leaderboards } from '../store/leaderboards';
import { PlayerIdentity, Score } from '../store/score';
import { Store } from '../store/store';
import { HudData } from '../ui/hud/hud-data';

/** Whether the level places every gem, so that all seeds give the same board. */
export function isFixedBoard({ mode, levels }: Setup): boolean {
  return (
    MODES[mode].food === 'gem' &&
    levels.length === 1 &&
    levels[0].rows.some((row) => row.includes('*'))
  );
}

/** Returns the HUD's `Best`: the top score or, on a board with a par, the fewest steps of a win. */
export function getBest(
  leaderboards: Leaderboards,
  setup: Setup,
  category: Category,
): Pick<HudData, 'best' | 'isBestInSteps'> {
  if (!hasPar(setup)) return { best: leaderboards.getTopScore(category) };
  return {
    best: leaderboards.getFewestSteps(category, setup.gems * POINTS_PER_GEM) ?? 0,
    isBestInSteps: true,
  };
}

/** Returns the player's best win on a board that is fixed by its level or by its seed. */
export function findBestWin(
  leaderboards: Leaderboards,
  player: PlayerIdentity,
  setup: Setup,
): Score | undefined {
  const category = getCategory(setup, true);
  const best = isFixedBoard(setup)
    ? leaderboards.findShortestWin(category, player)
    : leaderboards.findBest(category, player);
  return best?.outcome === 'won' ? best : undefined;
}

/** Returns the replay of the player's best win on exactly this board, however it was started. */
export async function findGhostReplay(
  { leaderboards, replays }: Store,
  player: PlayerIdentity,
  setup: Setup,
  runWork?: WorkRunner,
): Promise<Replay | undefined> {
  if (MODES[setup.mode].food !== 'gem') return undefined;
  const wins: Replay[] = [];
  for (const score of [
    findBestWin(leaderboards, player, setup),
    leaderboards.findBest(getCategory(setup, false), player),
  ]) {
    const replay =
      score?.outcome === 'won'
        ? await replays.read(score, runWork).catch(() => undefined)
        : undefined;
    if (replay && (replay.setup.seed === setup.seed || isFixedBoard(setup))) wins.push(replay);
  }
  return wins.sort((a, b) => compareResults(a.result, b.result)).at(0);
}
