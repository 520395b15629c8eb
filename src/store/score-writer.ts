import { getCategoryKey, pickCategory } from '../game/leaderboard-category';
import { getParRatio } from '../game/result';
import { StoreDatabase } from './database';
import { GameRecord, PlayerIdentity } from './score';
import { getPlayerValues, LEADERBOARD_ID, PLAYER_ID, RANK_ORDER, ScoreRow } from './score-rows';

/** One player's games on one leaderboard. */
export type Entry = Pick<ScoreRow, 'player_id' | 'leaderboard_id'>;

/** Changes `games`, and keeps `bests` and the counts consistent. Call it inside a transaction. */
export class ScoreWriter {
  constructor(private readonly database: StoreDatabase) {}

  /**
   * Inserts a score, or replaces the one with the same id. A stored score is never replaced by one
   * with fewer steps, and a finished game is never continued.
   */
  saveScore({ id, score, followsRename = false }: Omit<GameRecord, 'id'> & { id?: string }): void {
    const { database } = this;
    const stored = id ? database.get<ScoreRow>('SELECT * FROM games WHERE uid = ?', id) : undefined;
    const isSameStep = stored?.steps === score.steps;
    if (stored) {
      const isFinal = stored.outcome !== 'quit' && (!isSameStep || score.outcome === 'quit');
      if (isFinal || score.steps < stored.steps) return;
      database.run('DELETE FROM games WHERE id = ?', stored.id);
      this.subtractGames(stored, 1);
    }
    const entry = {
      player_id: this.addPlayer(score),
      leaderboard_id: this.addLeaderboard(score),
    };
    database.run(
      'INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)',
      // The row id breaks ties, so a retry or a late par must not change it.
      isSameStep ? stored.id : undefined,
      ...[id, entry.leaderboard_id, entry.player_id],
      ...[score.outcome, score.score, score.steps, score.length, score.par, getParRatio(score)],
      ...[score.date, score.level, followsRename],
      score.replay ?? (isSameStep ? stored.replay : undefined),
    );
    database.run(
      `UPDATE leaderboards SET game_count = game_count + 1,
        last_game_id = max(last_game_id, last_insert_rowid()) WHERE id = ?`,
      entry.leaderboard_id,
    );
    this.updateBest(entry);
  }

  /** Moves the games of the local profile from one name to another. */
  renamePlayer(oldName: string, newName: string): void {
    if (oldName === newName) return;
    for (const entry of this.listEntries({ name: oldName })) {
      const playerId = this.addPlayer({ name: newName });
      this.database.run(
        'UPDATE games SET player_id = ? WHERE player_id = ? AND leaderboard_id = ? AND follows_rename',
        ...[playerId, entry.player_id, entry.leaderboard_id],
      );
      this.updateBest(entry);
      this.updateBest({ ...entry, player_id: playerId });
    }
  }

  /** Deletes a player and all of their games. Returns the number of games. */
  deletePlayer(player: PlayerIdentity): number {
    let gameCount = 0;
    for (const entry of this.listEntries(player)) {
      const deletedCount = this.database.run(
        'DELETE FROM games WHERE player_id = ? AND leaderboard_id = ?',
        ...[entry.player_id, entry.leaderboard_id],
      );
      this.subtractGames(entry, deletedCount);
      gameCount += deletedCount;
    }
    this.database.run(`DELETE FROM players WHERE id = ${PLAYER_ID}`, ...getPlayerValues(player));
    return gameCount;
  }

  private listEntries(player: PlayerIdentity): Entry[] {
    return this.database.all(
      `SELECT player_id, leaderboard_id FROM bests WHERE player_id = ${PLAYER_ID}`,
      ...getPlayerValues(player),
    );
  }

  /** Updates the best and the counts after `gameCount` games of `entry` were deleted. */
  private subtractGames(entry: Entry, gameCount: number): void {
    const { database } = this;
    this.updateBest(entry);
    database.run(
      'UPDATE leaderboards SET game_count = game_count - ? WHERE id = ?',
      ...[gameCount, entry.leaderboard_id],
    );
    database.run('DELETE FROM leaderboards WHERE id = ? AND game_count = 0', entry.leaderboard_id);
  }

  private updateBest({ player_id, leaderboard_id }: Entry): void {
    const { database } = this;
    const where = 'WHERE player_id = ? AND leaderboard_id = ?';
    const ids = [player_id, leaderboard_id];
    const bestGame = `FROM games ${where} ORDER BY ${RANK_ORDER}, id LIMIT 1`;
    const storedId = database.getValue(`SELECT game_id FROM bests ${where}`, ...ids);
    if (storedId === database.getValue(`SELECT id ${bestGame}`, ...ids)) return;
    const removedCount = database.run(`DELETE FROM bests ${where}`, ...ids);
    const addedCount = database.run(
      `INSERT INTO bests SELECT player_id, leaderboard_id, id, score, par_ratio, steps ${bestGame}`,
      ...ids,
    );
    database.run(
      'UPDATE leaderboards SET player_count = player_count + ? WHERE id = ?',
      ...[addedCount - removedCount, leaderboard_id],
    );
  }

  private addPlayer(player: PlayerIdentity): number {
    const values = getPlayerValues(player);
    const insert =
      'INSERT INTO players (normalized_name, name, guest) VALUES (?, ?, ?) RETURNING id';
    return Number(
      this.database.getValue(`SELECT ${PLAYER_ID}`, ...values) ??
        this.database.getValue(insert, ...values),
    );
  }

  private addLeaderboard(score: GameRecord['score']): number {
    const key = getCategoryKey(score);
    return Number(
      this.database.getValue(`SELECT ${LEADERBOARD_ID}`, key) ??
        this.database.getValue(
          'INSERT INTO leaderboards (key, mode, drawing, seed, category) VALUES (?, ?, ?, ?, ?) RETURNING id',
          ...[key, score.mode, score.drawing, score.seed, JSON.stringify(pickCategory(score))],
        ),
    );
  }
}
