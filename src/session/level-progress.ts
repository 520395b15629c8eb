import { computePar } from '../autopilot/par';
import { Work } from '../common/scheduler';
import { getCampaignLevels } from '../game/campaign';
import { Level } from '../game/level';
import { createSetup, Setup } from '../game/setup';
import { PlayerIdentity } from '../store/score';
import { Store } from '../store/store';
import { findBestWin } from './board-records';

/** The seed of every board in the Levels grid. Stored scores depend on it. */
const GRID_SEED = 1;

/** One level's fixed board. It is shared by all players, so its par is computed once. */
export interface GridBoard {
  readonly level: Level;
  readonly setup: Setup;
  /** Undefined until computed. Null if the board has none. */
  par?: number | null;
}

export interface LevelProgress {
  readonly board: GridBoard;
  /** The steps of the player's best win. */
  readonly bestSteps?: number;
}

const gridBoards = new WeakMap<Level, GridBoard>();

/** Loads the player's progress on every built-in level, then on each in the data directory. */
export function* loadLevelProgress(
  { levels, leaderboards }: Store,
  player: PlayerIdentity,
): Work<LevelProgress[]> {
  const progress: LevelProgress[] = [];
  for (const level of [...getCampaignLevels(), ...levels.listLevels()]) {
    const board = gridBoards.getOrInsertComputed(level, () =>
      createGridBoard(level, levels.needsWrap(level)),
    );
    const bestWin = findBestWin(leaderboards, player, board.setup);
    board.par ??= bestWin?.par ?? board.par;
    progress.push({ board, bestSteps: bestWin?.steps });
    yield;
  }
  return progress;
}

/** Computes the par of each of `boards` that lacks one. */
export function* computeMissingPars(boards: readonly GridBoard[]): Work<void> {
  for (const board of boards) {
    if (board.par === undefined) board.par = (yield* computePar(board.setup)) ?? null;
  }
}

function createGridBoard(level: Level, wrap: boolean): GridBoard {
  return { level, setup: createSetup({ mode: 'gems', level, wrap }, GRID_SEED) };
}
