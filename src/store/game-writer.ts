import { promises as fs } from 'node:fs';
import { getErrorMessage } from '../common/errors';
import { compareResults } from '../game/result';
import { BestReplays } from './best-replays';
import { StoreDatabase } from './database';
import { retryTransientErrors, writeTemporaryFile } from './files/file-io';
import { getOwnProcessId } from './files/process-id';
import { formatReplay, Replay } from './files/replay-format';
import { Leaderboards } from './leaderboards';
import { NameStore } from './names';
import { HeldGame, SavedGameStore } from './saved-games';
import { Score } from './score';
import { ScoreWriter } from './score-writer';
import { SaveError, WriteQueue } from './write-queue';

export interface GameSnapshot extends HeldGame {
  /** An arena game has none. */
  readonly replay?: Replay;
  /** `NameStore.getLastForgetId()` when play began. A later `forget` of the name drops the write. */
  readonly lastForgetId?: number;
}

interface Dependencies {
  readonly database: StoreDatabase;
  readonly queue: WriteQueue;
  readonly scoreWriter: ScoreWriter;
  readonly leaderboards: Leaderboards;
  readonly savedGames: SavedGameStore;
  readonly replays: BestReplays;
  readonly names: NameStore;
}

/**
 * Writes the state of a game, each change in one transaction. A method rejects with a `SaveError`
 * if the disk fails, and the write is retried until a later one for the same game replaces it.
 */
export class GameWriter {
  constructor(private readonly store: Dependencies) {}

  /** Stores a game in play, so that a killed process loses only the steps since. */
  async saveCheckpoint(game: GameSnapshot & { replay: Replay }): Promise<void> {
    const { database, queue, savedGames } = this.store;
    const replayText = encodeReplay(game.replay);
    if (replayText instanceof Error) throw replayText;
    await queue.submit(game.id, 'Game', () =>
      database.transact(() => {
        if (this.canWrite(game)) savedGames.write(game, replayText, getOwnProcessId());
      }),
    );
  }

  /**
   * Stores the score and, if it is the player's best, the replay. With outcome `quit` the game
   * becomes a saved game; otherwise its saved state is removed. Resolves to any saved games evicted.
   */
  async saveGame(game: GameSnapshot): Promise<Score[]> {
    const replayText = game.replay && encodeReplay(game.replay);
    if (!(replayText instanceof Error)) return this.submit(game, replayText);
    await this.submit(game);
    throw replayText;
  }

  /** Removes the checkpoint of a game that is not to be ranked or resumed. */
  async discardGame(game: HeldGame): Promise<void> {
    const { database, queue, savedGames } = this.store;
    savedGames.heldIds.delete(game.id);
    await queue.submit(game.id, 'Game', () =>
      database.transact(() => savedGames.isCurrent(game) && savedGames.delete(game.id)),
    );
  }

  /** Ranks and releases the games of killed processes, as of their last checkpoints. */
  async recoverGames(): Promise<void> {
    const { names, savedGames } = this.store;
    const lastForgetId = names.getLastForgetId();
    for (const orphan of savedGames.listOrphans()) {
      const game = { ...orphan, lastForgetId };
      // A failure stays in the queue, which retries it and reports it at exit.
      await this.submit(game, savedGames.readReplayText(game.id)).catch(() => {});
    }
  }

  private submit(game: GameSnapshot, replayText?: string): Promise<Score[]> {
    const { queue, savedGames } = this.store;
    savedGames.heldIds.delete(game.id);
    const subject = isRanked(game) ? 'Score' : 'Game';
    return queue.submit(game.id, subject, () => this.write(game, replayText));
  }

  /** A replay that cannot be written is reported after the score has been stored. */
  private async write(game: GameSnapshot, replayText?: string): Promise<Score[]> {
    const { database, replays } = this.store;
    await using cleanup = new AsyncDisposableStack();
    let replayError: unknown;
    let temporaryPath: string | undefined;
    if (replayText && this.canBeBest(game)) {
      try {
        const path = await writeTemporaryFile(database.directory, replayText);
        temporaryPath = cleanup.adopt(path, () => fs.rm(path, { force: true }));
      } catch (error) {
        replayError = error;
      }
    }
    const attachReplay = (): string[] =>
      replays.attach(game.id, game.score.steps, database.isPersistent ? temporaryPath : undefined);
    let staleDirectories: string[] | undefined;
    const evicted = await database.transact(() => {
      const evictedScores = this.canWrite(game) ? this.writeRows(game, replayText) : [];
      try {
        staleDirectories = attachReplay();
      } catch {
        // It is retried below, so that the score commits.
      }
      return evictedScores;
    });
    const directories =
      staleDirectories ??
      (await retryTransientErrors(() => database.transact(attachReplay)).catch((error: unknown) => {
        throw new SaveError('Replay', error);
      }));
    if (replayError) throw new SaveError('Replay', replayError);
    if (temporaryPath || game.generation > 0) {
      // What cannot be swept now is swept after the player's next best game.
      await database
        .transact(() => directories.forEach((path) => replays.sweep(path)))
        .catch(() => {});
    }
    return evicted;
  }

  private writeRows(game: GameSnapshot, replayText?: string): Score[] {
    const { scoreWriter, savedGames } = this.store;
    if (isRanked(game)) scoreWriter.saveScore(game);
    if (game.score.outcome !== 'quit' || !game.ownerId) {
      savedGames.delete(game.id);
      return [];
    }
    // A game that has outgrown the replay format stays as at its last checkpoint.
    if (replayText) savedGames.write(game, replayText);
    else savedGames.release(game.id);
    return savedGames.evict(game.ownerId);
  }

  private canWrite(game: GameSnapshot): boolean {
    const { names, savedGames } = this.store;
    const { lastForgetId = Infinity } = game;
    return !names.isForgottenSince(game.score.name, lastForgetId) && savedGames.isCurrent(game);
  }

  private canBeBest(game: GameSnapshot): boolean {
    const { id, score } = game;
    if (!isRanked(game)) return false;
    const best = this.store.leaderboards.findBest(score, score, id);
    const isTiedWithSavedGame = best?.outcome === 'quit' && best.score === score.score;
    return !best || isTiedWithSavedGame || compareResults(score, best) < 0;
  }
}

export function isRanked({ score, practiceReason }: HeldGame): boolean {
  return score.score > 0 && !practiceReason;
}

/** Encodes at once, because the command log of a game in play keeps growing. */
function encodeReplay(replay: Replay): string | Error {
  try {
    return formatReplay(replay);
  } catch (error) {
    return new Error(`Replay not saved: ${getErrorMessage(error)}`);
  }
}
