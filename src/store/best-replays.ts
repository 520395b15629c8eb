import { existsSync, readdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join, posix } from 'node:path';
import { UnavailableError } from '../common/errors';
import { WorkRunner } from '../common/scheduler';
import { hashToFileName } from '../common/file-name-hash';
import { getCategoryKey } from '../game/leaderboard-category';
import { StoreDatabase } from './database';
import { createDirectory, listDirectory } from './files/file-io';
import { readReplay } from './files/replay-file';
import { Replay } from './files/replay-format';
import { formatPlayerName, PlayerIdentity, Score } from './score';
import { RANK_ORDER, ScoreRow, SELECT_SCORES, toScore } from './score-rows';

const ROOT = 'replays';
const FILE_NAME_PATTERN = /^[\da-f]{16}-[\da-f]{16}\.replay$|\.replay\.\w+\.tmp$/;

/** Returns `replays/PLAYER`. The newline keeps a guest apart from every real name. */
export function getReplayDirectory({ name, guest }: PlayerIdentity): string {
  return `${ROOT}/${hashToFileName(guest ? `\n${name}` : name)}`;
}

/** Returns `replays/PLAYER/LEADERBOARD-GAME.replay`, relative to the data directory. */
export function getReplayPath(score: Score): string {
  const leaderboard = hashToFileName(getCategoryKey(score));
  const game = hashToFileName(`${Date.parse(score.date)} ${score.score} ${score.steps}`);
  return `${getReplayDirectory(score)}/${leaderboard}-${game}.replay`;
}

/**
 * The replay of each player's best game on each leaderboard. Files are added and deleted only
 * under the database's write lock, so a sweep never sees a file whose row is about to commit.
 */
export class BestReplays {
  /** While `canSweep` returns false, files may belong to rows that are not imported yet. */
  constructor(
    private readonly database: StoreDatabase,
    private readonly canSweep: () => boolean,
  ) {}

  exists({ replay }: Score): boolean {
    return replay !== undefined && existsSync(join(this.database.directory, replay));
  }

  /** Rejects with a message for the player, which does not reveal the data directory. */
  async read(score: Score, runWork?: WorkRunner): Promise<Replay> {
    const game = `this game by ${formatPlayerName(score)}`;
    if (!score.replay || !this.exists(score)) {
      throw new UnavailableError(`no replay is stored for ${game}`);
    }
    const path = join(this.database.directory, score.replay);
    const replay = await readReplay(path, runWork).catch(() => {
      throw new UnavailableError(`the replay of ${game} is damaged or cannot be read`);
    });
    if (replay.result.score === score.score && replay.result.steps === score.steps) {
      return { ...replay, player: score.name };
    }
    throw new UnavailableError(`the replay of ${game} is damaged: it holds another game`);
  }

  /**
   * Inside a transaction: moves the file at `temporaryPath` to its final path if the game needs a replay,
   * and unlinks superseded ones from their rows. Returns the directories to sweep after the commit.
   */
  attach(gameId: string, steps: number, temporaryPath?: string): string[] {
    const { database } = this;
    const game = database.get<ScoreRow>(`${SELECT_SCORES} WHERE uid = ?`, gameId);
    if (game?.steps !== steps) return [];
    const entry = 'player_id = ? AND leaderboard_id = ?';
    const ids = [game.player_id, game.leaderboard_id];
    const [best, second] = database.all<ScoreRow>(
      `SELECT * FROM games WHERE ${entry} ORDER BY ${RANK_ORDER}, id LIMIT 2`,
      ...ids,
    );
    // A saved game can still end with the same score in more steps, and so fall behind the second.
    const retainedIds = [
      best.id,
      best.outcome === 'quit' && second?.score === best.score ? second.id : 0,
    ];
    const isAttached = temporaryPath && !game.replay && retainedIds.includes(game.id);
    if (isAttached) {
      const path = getReplayPath(toScore(game));
      createDirectory(dirname(join(database.directory, path)));
      renameSync(temporaryPath, join(database.directory, path));
      database.run('UPDATE games SET replay = ? WHERE id = ?', path, game.id);
    }
    const ownDirectory = getReplayDirectory(toScore(game));
    if (!best.replay && !(isAttached && best.id === game.id)) return [ownDirectory];

    const superseded = `${entry} AND replay IS NOT NULL AND id NOT IN (?, ?)`;
    const table = 'games INDEXED BY games_with_replay';
    const values = [...ids, ...retainedIds];
    const rows = database.all<{ replay: string }>(
      `SELECT replay FROM ${table} WHERE ${superseded}`,
      ...values,
    );
    database.run(`UPDATE ${table} SET replay = NULL WHERE ${superseded}`, ...values);
    return [...new Set([ownDirectory, ...rows.map(({ replay }) => posix.dirname(replay))])];
  }

  /** Returns the scores whose replays are in `directory`. */
  listScores(directory: string): Score[] {
    const sql = `${SELECT_SCORES} WHERE replay > ? AND replay < ?`;
    // '0' is the character after '/'.
    return this.database.all<ScoreRow>(sql, `${directory}/`, `${directory}0`).map(toScore);
  }

  listDirectories(): string[] {
    return listDirectory(join(this.database.directory, ROOT)).map((name) => `${ROOT}/${name}`);
  }

  /** Inside a transaction: deletes the replays in `directory` that no row refers to. */
  sweep(directory: string): void {
    if (this.canSweep()) this.deleteUnreferenced(directory);
  }

  /** As `sweep`, even while legacy files wait to be imported. */
  deleteUnreferenced(directory: string): void {
    const { database } = this;
    const absolutePath = join(database.directory, directory);
    if (!database.isPersistent || !existsSync(absolutePath)) return;
    const referenced = new Set(this.listScores(directory).map(({ replay }) => replay));
    for (const name of readdirSync(absolutePath)) {
      if (!FILE_NAME_PATTERN.test(name) || referenced.has(`${directory}/${name}`)) continue;
      rmSync(join(absolutePath, name), { force: true });
    }
  }
}
