/**
 * Migration N takes a database from `PRAGMA user_version` N to N + 1. A released entry is never
 * edited. docs/files.md describes the tables.
 */
export const MIGRATIONS: readonly string[] = [
  `
CREATE TABLE players (
  id INTEGER PRIMARY KEY, name TEXT NOT NULL, guest INTEGER NOT NULL, normalized_name TEXT NOT NULL
);
CREATE UNIQUE INDEX players_by_name ON players (normalized_name, name, guest);

CREATE TABLE leaderboards (
  id INTEGER PRIMARY KEY, key TEXT NOT NULL UNIQUE, mode TEXT NOT NULL, drawing TEXT, seed INTEGER,
  category TEXT NOT NULL, game_count INTEGER NOT NULL DEFAULT 0,
  player_count INTEGER NOT NULL DEFAULT 0, last_game_id INTEGER NOT NULL DEFAULT 0
);
CREATE INDEX leaderboards_by_recency ON leaderboards (last_game_id);
CREATE INDEX leaderboards_by_mode ON leaderboards (mode, last_game_id);
CREATE INDEX leaderboards_by_popularity ON leaderboards (player_count, last_game_id);
CREATE INDEX leaderboards_by_mode_popularity ON leaderboards (mode, player_count, last_game_id);
CREATE INDEX leaderboards_by_board ON leaderboards (drawing, seed);
CREATE INDEX leaderboards_by_day ON leaderboards (seed) WHERE mode = 'daily';

CREATE TABLE games (
  id INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT UNIQUE,
  leaderboard_id INTEGER NOT NULL, player_id INTEGER NOT NULL,
  outcome TEXT NOT NULL, score INTEGER NOT NULL, steps INTEGER NOT NULL, length INTEGER NOT NULL,
  par INTEGER, par_ratio REAL NOT NULL, date TEXT NOT NULL, level TEXT,
  follows_rename INTEGER NOT NULL, replay TEXT
);
CREATE INDEX games_by_rank ON games (leaderboard_id, score DESC, par_ratio, steps);
CREATE INDEX games_by_player ON games (player_id, leaderboard_id, score DESC, par_ratio, steps);
CREATE INDEX games_by_replay ON games (replay) WHERE replay IS NOT NULL;
CREATE INDEX games_with_replay ON games (player_id, leaderboard_id) WHERE replay IS NOT NULL;

CREATE TABLE bests (
  player_id INTEGER NOT NULL, leaderboard_id INTEGER NOT NULL, game_id INTEGER NOT NULL,
  score INTEGER NOT NULL, par_ratio REAL NOT NULL, steps INTEGER NOT NULL,
  PRIMARY KEY (player_id, leaderboard_id)
) WITHOUT ROWID;
CREATE INDEX bests_by_rank ON bests (leaderboard_id, score DESC, par_ratio, steps, game_id);
CREATE INDEX bests_by_recency ON bests (player_id, game_id);

CREATE TABLE saved_games (
  sequence INTEGER PRIMARY KEY AUTOINCREMENT, uid TEXT NOT NULL UNIQUE, owner TEXT, holder TEXT,
  generation INTEGER NOT NULL, normalized_name TEXT NOT NULL, record TEXT NOT NULL,
  replay TEXT NOT NULL
);
CREATE INDEX saved_games_by_owner ON saved_games (owner);
CREATE INDEX saved_games_by_holder ON saved_games (holder) WHERE holder IS NOT NULL;

CREATE TABLE profiles (
  owner TEXT PRIMARY KEY, settings TEXT, campaign_level INTEGER NOT NULL DEFAULT 1
);

CREATE TABLE claims (
  normalized_name TEXT PRIMARY KEY, name TEXT NOT NULL, key TEXT NOT NULL,
  skeleton TEXT NOT NULL, lower_skeleton TEXT NOT NULL
);
CREATE INDEX claims_by_key ON claims (key);
CREATE INDEX claims_by_skeleton ON claims (skeleton);
CREATE INDEX claims_by_lower_skeleton ON claims (lower_skeleton);

CREATE TABLE bans (
  id INTEGER PRIMARY KEY AUTOINCREMENT, normalized_name TEXT UNIQUE, name TEXT, key TEXT,
  skeleton TEXT, lower_skeleton TEXT
);
CREATE INDEX bans_by_key ON bans (key);
CREATE INDEX bans_by_skeleton ON bans (skeleton);
CREATE INDEX bans_by_lower_skeleton ON bans (lower_skeleton);

CREATE TABLE logins (
  id INTEGER PRIMARY KEY AUTOINCREMENT, normalized_name TEXT NOT NULL, name TEXT NOT NULL, key TEXT
);
CREATE TABLE forgotten_names (id INTEGER PRIMARY KEY AUTOINCREMENT, name_hash TEXT NOT NULL);
CREATE TABLE imported_records (hash TEXT PRIMARY KEY) WITHOUT ROWID;
`,
];
