import { Category } from '../game/leaderboard-category';
import { Outcome } from '../game/result';
import { normalizeName } from './name-normalization';
import { PlayerIdentity, Score } from './score';

/** Selects `ScoreRow`s. Add a join or a WHERE clause on `g`, `p` and `l`. */
export const SELECT_SCORES = `SELECT g.*, p.name, p.guest, l.category FROM games g
  JOIN players p ON p.id = g.player_id JOIN leaderboards l ON l.id = g.leaderboard_id`;

/** Best first, as `compareResults` orders them. Append the game's id to break a tie. */
export const RANK_ORDER = 'score DESC, par_ratio, steps';

/** Subqueries. Their values are those of `getPlayerValues` and of `getCategoryKey`. */
export const PLAYER_ID =
  '(SELECT id FROM players WHERE normalized_name = ? AND name = ? AND guest = ?)';
export const LEADERBOARD_ID = '(SELECT id FROM leaderboards WHERE key = ?)';

export interface ScoreRow {
  readonly id: number;
  readonly uid: string | null;
  readonly leaderboard_id: number;
  readonly player_id: number;
  readonly name: string;
  readonly guest: number;
  readonly outcome: Outcome;
  readonly score: number;
  readonly steps: number;
  readonly length: number;
  readonly par: number | null;
  readonly par_ratio: number;
  readonly date: string;
  readonly level: string | null;
  readonly replay: string | null;
  readonly category: string;
}

export function getPlayerValues({ name, guest }: PlayerIdentity): [string, string, boolean] {
  return [normalizeName(name), name, guest === true];
}

export function toScore(row: ScoreRow): Score {
  const { name, outcome, score, steps, length, date } = row;
  const category: Category = JSON.parse(row.category);
  return {
    name,
    guest: row.guest ? true : undefined,
    outcome,
    score,
    steps,
    length,
    par: row.par ?? undefined,
    date,
    ...category,
    // One drawing can have been played under several names.
    level: row.level ?? undefined,
    replay: row.replay ?? undefined,
  };
}
