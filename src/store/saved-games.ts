import { getErrorMessage, UnavailableError } from '../common/errors';
import { runImmediately, Work } from '../common/scheduler';
import { hashToFileName } from '../common/file-name-hash';
import { ModeName } from '../game/modes';
import { StoreDatabase } from './database';
import { getOwnProcessId, isProcessRunning } from './files/process-id';
import { decodeReplay, Replay, setReplayPlayer } from './files/replay-format';
import { normalizeName } from './name-normalization';
import { GameRecord, Score } from './score';

export const MAX_SAVED_GAMES = 20;

/** A game, with what decides whether this process may write it. */
export interface HeldGame extends GameRecord {
  /** The result of `getOwnerId`. A guest with no key has none, and cannot resume. */
  readonly ownerId?: string;
  /** How often the game has been resumed. A write from an earlier generation is ignored. */
  readonly generation: number;
}

export interface ResumedGame extends HeldGame {
  readonly replay: Replay;
}

interface SavedGameRow {
  readonly uid: string;
  readonly owner: string | null;
  readonly holder: string | null;
  readonly generation: number;
  readonly record: string;
}

const SELECT_ROWS = 'SELECT uid, owner, holder, generation, record FROM saved_games';

/** `owner` is `local` or the fingerprint of an SSH key. Release 1.1.0 stored only this hash. */
export function getOwnerId(owner: string): string {
  return hashToFileName(owner);
}

/** Unfinished games. A game in play is held by one process, and no other can resume it. */
export class SavedGameStore {
  /** Games in play in this process, including those whose claim has not reached the disk. */
  readonly heldIds = new Set<string>();

  constructor(private readonly database: StoreDatabase) {}

  /** Returns the games that can be resumed, the latest first. */
  list(ownerId: string): HeldGame[] {
    return this.database
      .all<SavedGameRow>(`${SELECT_ROWS} WHERE owner = ? ORDER BY sequence DESC`, ownerId)
      .filter((row) => !this.heldIds.has(row.uid) && !(row.holder && isProcessRunning(row.holder)))
      .map(toHeldGame);
  }

  /** Throws if the owner has no saved game, or none of `mode`. */
  getLatest(ownerId: string, mode?: ModeName): HeldGame {
    const game = this.list(ownerId).find(({ score }) => score.mode === (mode ?? score.mode));
    if (game) return game;
    throw new UnavailableError(`there is no ${mode ? `${mode} ` : ''}game to resume`);
  }

  /** Locks a listed game for this process. Of several processes that try at once, one succeeds. */
  async resume(saved: HeldGame, runWork = runImmediately): Promise<ResumedGame> {
    const { database, heldIds } = this;
    const generation = saved.generation + 1;
    const claim = (): boolean =>
      database.run(
        `UPDATE saved_games SET holder = ?1, generation = ?2
          WHERE uid = ?3 AND generation = ?2 - 1`,
        ...[getOwnProcessId(), generation, saved.id],
      ) > 0;
    const text = this.readReplayText(saved.id);
    const replay = text === undefined ? undefined : await runWork(this.decodeOrDelete(saved, text));
    if (replay && !heldIds.has(saved.id)) {
      heldIds.add(saved.id);
      // A disk that cannot be written does not prevent play.
      if (await database.transact(claim).catch(() => true)) return { ...saved, generation, replay };
      heldIds.delete(saved.id);
    }
    throw new UnavailableError('that game has been resumed elsewhere');
  }

  /** Returns the games whose holder has exited without saving them. */
  listOrphans(): HeldGame[] {
    return this.database
      .all<SavedGameRow>(`${SELECT_ROWS} WHERE holder IS NOT NULL`)
      .filter(({ holder }) => !isProcessRunning(holder ?? ''))
      .map(toHeldGame);
  }

  readReplayText(gameId: string): string | undefined {
    return this.database.getValue('SELECT replay FROM saved_games WHERE uid = ?', gameId);
  }

  /** Inside a transaction: whether `game` is at least as recent as what is stored of it. */
  isCurrent(game: HeldGame): boolean {
    const row = this.database.get<SavedGameRow>(`${SELECT_ROWS} WHERE uid = ?`, game.id);
    if (row) {
      const isLater = row.generation > game.generation || isHeldElsewhere(row);
      return !isLater && toHeldGame(row).score.steps <= game.score.steps;
    }
    if (game.score.outcome !== 'quit') return true;
    // A resumed game has no row if its first save reached only the in-memory copy.
    const finished = "SELECT 1 FROM games WHERE uid = ? AND outcome != 'quit'";
    return !this.database.get(finished, game.id);
  }

  /** Inside a transaction. With no `holder`, the game can be resumed. */
  write(game: HeldGame, replayText: string, holder?: string): void {
    const { id, score, followsRename, practiceReason, pauseCount } = game;
    const record: GameRecord = { id, score, followsRename, practiceReason, pauseCount };
    this.database.run(
      'REPLACE INTO saved_games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)',
      ...[id, game.ownerId, holder, game.generation, normalizeName(score.name)],
      ...[JSON.stringify(record), replayText],
    );
  }

  /** Inside a transaction: makes a game resumable as it was last written. */
  release(gameId: string): void {
    this.database.run('UPDATE saved_games SET holder = NULL WHERE uid = ?', gameId);
  }

  /** Inside a transaction. */
  delete(gameId: string): void {
    this.database.run('DELETE FROM saved_games WHERE uid = ?', gameId);
  }

  /** Inside a transaction: deletes games past the limit, first those with no points, then the oldest. */
  evict(ownerId: string): Score[] {
    const evicted = this.list(ownerId)
      .sort((a, b) => Math.sign(b.score.score) - Math.sign(a.score.score))
      .slice(MAX_SAVED_GAMES);
    for (const { id } of evicted) this.delete(id);
    return evicted.map(({ score }) => score);
  }

  /** Inside a transaction: renames the saved games of the local profile. */
  renamePlayer(ownerId: string, oldName: string, newName: string): void {
    for (const game of this.list(ownerId)) {
      if (!game.followsRename || game.score.name !== oldName) continue;
      this.database.run(
        `UPDATE saved_games SET normalized_name = ?, record = json_set(record, '$.score.name', ?),
          replay = ? WHERE uid = ?`,
        ...[normalizeName(newName), newName],
        ...[setReplayPlayer(this.readReplayText(game.id) ?? '', newName), game.id],
      );
    }
  }

  private *decodeOrDelete({ id, score }: HeldGame, text: string): Work<Replay> {
    try {
      return yield* decodeReplay(text);
    } catch (error) {
      this.database.transact(() => this.delete(id)).catch(() => {});
      throw new UnavailableError(
        `the saved ${score.mode} game is damaged: ${getErrorMessage(error)}`,
      );
    }
  }
}

function isHeldElsewhere({ holder }: SavedGameRow): boolean {
  return holder !== null && holder !== getOwnProcessId() && isProcessRunning(holder);
}

function toHeldGame({ owner, generation, record }: SavedGameRow): HeldGame {
  const game: GameRecord = JSON.parse(record);
  return { ...game, ownerId: owner ?? undefined, generation };
}
