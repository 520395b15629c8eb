import { getDailyWindow } from '../game/daily';
import { Category, getCategoryKey } from '../game/leaderboard-category';
import { ModeName } from '../game/modes';
import { StoreDatabase } from './database';
import { PlayerIdentity, Score } from './score';
import {
  getPlayerValues,
  LEADERBOARD_ID,
  PLAYER_ID,
  RANK_ORDER,
  ScoreRow,
  SELECT_SCORES,
  toScore,
} from './score-rows';

const PAGE_SIZE = 100;

export interface Leaderboard {
  readonly category: Category;
  readonly gameCount: number;
  readonly playerCount: number;
}

export interface Ranking extends Leaderboard {
  /** The game's rank against the best game of each other player. */
  readonly rank: number;
  /** The game leads the leaderboard, and there was another to beat. */
  readonly isRecord: boolean;
}

interface LeaderboardRow {
  readonly category: string;
  readonly game_count: number;
  readonly player_count: number;
  readonly last_game_id: number;
}

/** Queries on stored scores. Each uses an index. */
export class Leaderboards {
  constructor(private readonly database: StoreDatabase) {}

  /** Yields the leaderboards of `mode`, or all of them, the most recently played first. */
  *list(mode?: ModeName): Generator<Leaderboard> {
    const sql = `SELECT * FROM leaderboards WHERE last_game_id < ? AND ${mode ? 'mode = ?' : '? IS NULL'}
      ORDER BY last_game_id DESC LIMIT ${PAGE_SIZE}`;
    for (let before = Number.MAX_SAFE_INTEGER; ;) {
      const rows = this.database.all<LeaderboardRow>(sql, before, mode);
      yield* rows.map(toLeaderboard);
      if (rows.length < PAGE_SIZE) return;
      before = rows[PAGE_SIZE - 1].last_game_id;
    }
  }

  /** Returns the `limit` leaderboards with the most players, the most recently played first. */
  listPopular(limit: number, mode?: ModeName): Leaderboard[] {
    const sql = `SELECT * FROM leaderboards WHERE ${mode ? 'mode = ?' : '? IS NULL'}
      ORDER BY player_count DESC, last_game_id DESC LIMIT ?`;
    return this.database
      .all<LeaderboardRow>(sql, mode, limit)
      .sort((a, b) => b.last_game_id - a.last_game_id)
      .map(toLeaderboard);
  }

  /** Returns the player's best game on each leaderboard, the most recently set first. */
  listOwnBests(player: PlayerIdentity, limit: number): Score[] {
    return this.selectScores(
      `JOIN bests b ON b.game_id = g.id WHERE b.player_id = ${PLAYER_ID} ORDER BY b.game_id DESC LIMIT ?`,
      ...[...getPlayerValues(player), limit],
    );
  }

  /** Returns the fewest steps in which a player's best game scored `score` points. */
  getFewestSteps(category: Category, score: number): number | undefined {
    const sql = `SELECT min(steps) FROM bests WHERE leaderboard_id = ${LEADERBOARD_ID} AND score = ?`;
    return this.database.getValue(sql, getCategoryKey(category), score);
  }

  /** Returns the player's shortest win on any leaderboard that differs from `category` only by seed. */
  findShortestWin(category: Category, player: PlayerIdentity): Score | undefined {
    const key = getCategoryKey({ ...category, seed: undefined });
    // A win stored with no par ranks last whatever its steps, so it needs a query of its own.
    const selectBest = (condition: string): string => `SELECT (SELECT id FROM games
        WHERE player_id = b.player_id AND leaderboard_id = b.leaderboard_id AND score = b.score
        AND ${condition} ORDER BY par_ratio, steps LIMIT 1)
      FROM leaderboards l CROSS JOIN bests b ON b.leaderboard_id = l.id
      WHERE l.drawing = ? AND b.player_id = ${PLAYER_ID}`;
    const values = [category.drawing ?? '', ...getPlayerValues(player)];
    return this.selectScores(
      `WHERE g.id IN (${selectBest('true')} UNION ${selectBest('par_ratio > 1e308')})
        AND outcome = 'won' ORDER BY steps`,
      ...[...values, ...values],
    ).find((win) => getCategoryKey({ ...win, seed: undefined }) === key);
  }

  find(category: Category): Leaderboard | undefined {
    const sql = 'SELECT * FROM leaderboards WHERE key = ?';
    const row = this.database.get<LeaderboardRow>(sql, getCategoryKey(category));
    return row && toLeaderboard(row);
  }

  /** Returns each player's best game, best first. */
  listBests(category: Category, limit: number): Score[] {
    return this.selectScores(
      `JOIN bests b ON b.game_id = g.id WHERE b.leaderboard_id = ${LEADERBOARD_ID}
        ORDER BY b.score DESC, b.par_ratio, b.steps, b.game_id LIMIT ?`,
      ...[getCategoryKey(category), limit],
    );
  }

  /** Iterates over every game, best first. Finish one iteration before starting another. */
  iterateGames(category: Category): IteratorObject<Score> {
    const sql = `${SELECT_SCORES} WHERE g.leaderboard_id = ${LEADERBOARD_ID} ORDER BY ${RANK_ORDER}, g.id`;
    return this.database.iterate<ScoreRow>(sql, getCategoryKey(category)).map(toScore);
  }

  /** Returns 0 for a leaderboard with no games. */
  getTopScore(category: Category): number {
    const sql = `SELECT max(score) FROM bests WHERE leaderboard_id = ${LEADERBOARD_ID}`;
    return this.database.getValue<number>(sql, getCategoryKey(category)) ?? 0;
  }

  /** Returns the player's best game on a leaderboard, other than the game `excludedId`. */
  findBest(category: Category, player: PlayerIdentity, excludedId = ''): Score | undefined {
    return this.selectScores(
      `WHERE g.player_id = ${PLAYER_ID} AND g.leaderboard_id = ${LEADERBOARD_ID}
        AND g.uid IS NOT ? ORDER BY ${RANK_ORDER}, g.id LIMIT 1`,
      ...[...getPlayerValues(player), getCategoryKey(category), excludedId],
    ).at(0);
  }

  /** Returns undefined if the game is not stored. */
  getRanking(gameId: string): Ranking | undefined {
    const { database } = this;
    const game = database.get<ScoreRow & LeaderboardRow>(
      'SELECT l.*, g.* FROM games g JOIN leaderboards l ON l.id = g.leaderboard_id WHERE uid = ?',
      gameId,
    );
    if (!game) return undefined;
    const better = database.get<{ others: number; own: number }>(
      `SELECT total(player_id != ?1) AS others, total(player_id = ?1) AS own FROM bests
        WHERE leaderboard_id = ?2 AND score >= ?3
        AND (score > ?3 OR (par_ratio, steps, game_id) < (?4, ?5, ?6))`,
      ...[game.player_id, game.leaderboard_id, game.score, game.par_ratio, game.steps, game.id],
    );
    const rank = 1 + (better?.others ?? 0);
    const isRecord = rank === 1 && !better?.own && game.game_count > 1;
    return { ...toLeaderboard(game), rank, isRecord };
  }

  /** Returns the player's best win of the daily board of `day` that was made on that day. */
  findDailyWin(player: PlayerIdentity, day: number): Score | undefined {
    const { startMs, endMs } = getDailyWindow(day);
    return this.selectScores(
      `WHERE g.player_id = ${PLAYER_ID} AND g.leaderboard_id IN
          (SELECT id FROM leaderboards INDEXED BY leaderboards_by_day WHERE mode = 'daily' AND seed = ?)
        AND outcome = 'won' AND date >= ? AND date < ? ORDER BY steps LIMIT 1`,
      ...getPlayerValues(player),
      ...[day, new Date(startMs).toISOString(), new Date(endMs).toISOString()],
    ).at(0);
  }

  /** Counts the consecutive days with a daily win that end at `day` or the day before. */
  getStreak(player: PlayerIdentity, day: number): number {
    const lastDay = this.findDailyWin(player, day) ? day : day - 1;
    let dayCount = 0;
    while (this.findDailyWin(player, lastDay - dayCount)) dayCount++;
    return dayCount;
  }

  private selectScores(clauses: string, ...values: (string | number | boolean)[]): Score[] {
    return this.database.all<ScoreRow>(`${SELECT_SCORES} ${clauses}`, ...values).map(toScore);
  }
}

function toLeaderboard(row: LeaderboardRow): Leaderboard {
  const category: Category = JSON.parse(row.category);
  return { category, gameCount: row.game_count, playerCount: row.player_count };
}
