import { appendFileSync, existsSync, readFileSync, rmdirSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import * as v from 'valibot';
import { getErrorMessage, hasErrorCode } from '../../common/errors';
import { formatCount } from '../../common/format';
import { hashToFileName } from '../../common/file-name-hash';
import { pickCategory } from '../../game/leaderboard-category';
import { BestReplays, getReplayPath } from '../best-replays';
import { StoreDatabase } from '../database';
import { createPrivateFile, listDirectory, parseJson } from '../files/file-io';
import { isProcessRunning } from '../files/process-id';
import { formatReplay } from '../files/replay-format';
import { normalizeName } from '../name-normalization';
import { NameStore } from '../names';
import { ProfileStore } from '../profiles';
import { SavedGameStore } from '../saved-games';
import { Score } from '../score';
import { ScoreWriter } from '../score-writer';
import {
  FORGET_LINE_SCHEMA,
  LegacyPlayerLine,
  LegacySavedGame,
  LegacyScore,
  parseSavedFile,
  PLAYER_LINE_SCHEMA,
  SAVED_FILE_PATTERN,
  SCORE_LINE_SCHEMA,
} from './legacy-format';
import { decodeUtf8, readLineBatches } from './line-batches';

export const NOT_IMPORTED_DIRECTORY = 'not-imported';

const SCORES_FILE = 'scores.jsonl';
const PLAYERS_FILE = 'players.jsonl';
const SAVED_DIRECTORY = 'kept';
/** No process has this id, so `recoverGames` ranks and releases a game that it holds. */
const DEAD_HOLDER = `${2 ** 30}-0-0`;
/** Each commit is flushed, because its source is then deleted. The cache is 32 MB, the log 200 MB. */
const IMPORT_PRAGMAS =
  'PRAGMA synchronous = FULL; PRAGMA cache_size = -32000; PRAGMA wal_autocheckpoint = 50000';
const DEFAULT_PRAGMAS = `PRAGMA synchronous = NORMAL; PRAGMA cache_size = -2000; PRAGMA shrink_memory;
  PRAGMA wal_autocheckpoint = 1000; PRAGMA journal_size_limit = 8000000; PRAGMA wal_checkpoint`;

export interface ImportListener {
  onProgress?(fileName: string, fraction: number): void;
  onWarning?(message: string): void;
}

interface Dependencies {
  readonly database: StoreDatabase;
  readonly scoreWriter: ScoreWriter;
  readonly savedGames: SavedGameStore;
  readonly replays: BestReplays;
  readonly names: NameStore;
  readonly profiles: ProfileStore;
}

export function hasLegacyData(directory: string): boolean {
  return [SCORES_FILE, PLAYERS_FILE, SAVED_DIRECTORY].some((name) =>
    existsSync(join(directory, name)),
  );
}

/**
 * Imports the files of releases 1.0.0 and 1.1.0, and deletes each once it is on disk. The hash of
 * every record is stored with it, so no record is ever applied twice.
 */
export class LegacyImporter {
  constructor(
    private readonly store: Dependencies,
    private readonly listener: ImportListener,
  ) {}

  importAll(): void {
    const { database } = this.store;
    if (!hasLegacyData(database.directory)) return;
    database.connect().exec(IMPORT_PRAGMAS);
    this.importPlayers();
    this.importScores();
    this.importSavedGames();
    database.connect().exec(DEFAULT_PRAGMAS);
  }

  private importPlayers(): void {
    // Equal lines recur, as in ban, unban, ban. So each hash covers all the lines before it.
    let hash = '';
    this.importLines(
      PLAYERS_FILE,
      PLAYER_LINE_SCHEMA,
      () => (hash = ''),
      (line) => {
        hash = hashToFileName(hash + JSON.stringify(line));
        if (this.markImported(hash)) this.applyPlayerLine(line);
      },
    );
  }

  private applyPlayerLine(line: LegacyPlayerLine): void {
    const { names, profiles } = this.store;
    const { player, settings, reached, claims, bans, unbans, frees, spelt } = line;
    if (settings || reached) profiles.write(player, { settings, campaignLevel: reached });
    else if (claims !== undefined) {
      // Release 1.0.0 wrote no `spelt`, and let a key claim any free name.
      if (!spelt || !names.getClaimError(spelt, player)) names.writeClaim(spelt ?? claims, player);
    } else if (bans !== undefined) names.writeBan({ name: spelt ?? bans });
    else if (unbans !== undefined) names.deleteBans({ name: unbans });
    else if (frees !== undefined) names.deleteClaim(frees);
  }

  /** A `forget` line hides earlier lines of its own file. It never deletes a stored game. */
  private importScores(): void {
    const { database, scoreWriter, replays } = this.store;
    const forgetLineNumbers = new Map<string, number>();
    const replayDirectories = new Set(replays.listDirectories());
    let [previousJson, repeatCount] = ['', 0];
    const findForgetLines = (path: string): void => {
      previousJson = '';
      for (const { rawLines, firstLineNumber } of readLineBatches(path)) {
        rawLines.forEach((line, index) => {
          const parsed =
            line.includes('"forget"') &&
            v.safeParse(FORGET_LINE_SCHEMA, parseJson(decodeUtf8(line)));
          if (parsed && parsed.success)
            forgetLineNumbers.set(normalizeName(parsed.output.forget), firstLineNumber + index);
        });
      }
    };
    this.importLines(SCORES_FILE, SCORE_LINE_SCHEMA, findForgetLines, (line, lineNumber) => {
      if ('forget' in line) return;
      const json = JSON.stringify(line);
      repeatCount = json === previousJson ? repeatCount + 1 : 0;
      previousJson = json;
      if (!this.markImported(hashToFileName(json + repeatCount))) return;
      if (lineNumber < (forgetLineNumbers.get(normalizeName(line.name)) ?? 0)) return;
      const score = toScore(line);
      const path = replayDirectories.size > 0 ? getReplayPath(score) : undefined;
      const replay = path && existsSync(join(database.directory, path)) ? path : undefined;
      scoreWriter.saveScore({
        id: line.id,
        score: { ...score, replay },
        followsRename: this.isLocal(score),
      });
    });
  }

  private importSavedGames(): void {
    const root = join(this.store.database.directory, SAVED_DIRECTORY);
    for (const name of listDirectory(root)) {
      const path = join(root, name);
      if (statSync(path, { throwIfNoEntry: false })?.isFile()) this.rejectFile(path, name);
      else this.importOwnerDirectory(path, name);
    }
    this.removeIfEmpty(root);
  }

  private importOwnerDirectory(directory: string, ownerId: string): void {
    const { database, savedGames } = this.store;
    const games: (LegacySavedGame & { path: string; holder?: string })[] = [];
    for (const fileName of listDirectory(directory)) {
      const path = join(directory, fileName);
      const [isSavedFile, holder, temporarySuffix] = SAVED_FILE_PATTERN.exec(fileName) ?? [];
      if (holder && isProcessRunning(holder)) continue;
      if (temporarySuffix) {
        this.removeFile(path);
        continue;
      }
      const text = this.readFile(path, () => readFileSync(path, 'utf8'));
      const game = text && isSavedFile ? parseSavedFile(text) : undefined;
      if (game) games.push({ ...game, path, holder });
      else if (text !== undefined) this.rejectFile(path, `${ownerId}-${fileName}`);
    }
    games.sort((a, b) => a.score.date.localeCompare(b.score.date));
    for (const { id, replay, path, holder, ...legacy } of games) {
      const score = toScore(legacy.score);
      const game = { id, score, ownerId, generation: 0, followsRename: this.isLocal(score) };
      database.transactBlocking(() => {
        if (this.markImported(hashToFileName(`${id} ${score.steps}`)) && savedGames.isCurrent(game))
          savedGames.write(game, formatReplay(replay), holder && DEAD_HOLDER);
      });
      this.removeFile(path);
    }
    this.removeIfEmpty(directory);
  }

  /** Applies each valid line, a batch to a transaction. `prepare` runs before each pass. */
  private importLines<Line>(
    fileName: string,
    schema: v.GenericSchema<unknown, Line>,
    prepare: (path: string) => void,
    apply: (line: Line, lineNumber: number) => void,
  ): void {
    const { database } = this.store;
    const path = join(database.directory, fileName);
    const getSize = (): number | undefined => statSync(path, { throwIfNoEntry: false })?.size;
    let invalidCount = 0;
    const runPass = (): number => {
      let [byteCount, isRejecting] = [0, false];
      invalidCount = 0;
      prepare(path);
      for (const { rawLines, firstLineNumber, endOffset } of readLineBatches(path)) {
        // Parsing outside the transaction lets other processes write between batches.
        const results = rawLines
          .map(decodeUtf8)
          .map((line) => (/[^\s\0]/.test(line) ? v.safeParse(schema, parseJson(line)) : undefined));
        database.transactBlocking(() => {
          let rejectedText = '';
          results.forEach((result, index) => {
            if (result?.success) apply(result.output, firstLineNumber + index);
            else if (result) invalidCount++;
            // Blank lines after an invalid one stay with it, because in UTF-16 they hold bytes of it.
            isRejecting = result ? !result.success : isRejecting;
            if (isRejecting) rejectedText += `${rawLines[index]}\n`;
          });
          if (rejectedText.trim() && this.markImported(hashToFileName(rejectedText + endOffset)))
            this.appendRejected(fileName, Buffer.from(rejectedText, 'latin1'));
        });
        byteCount = endOffset;
        this.listener.onProgress?.(fileName, Math.min(1, endOffset / (getSize() || 1)));
      }
      return byteCount;
    };
    // An old server may append after a pass has reached the end, and then another pass is needed.
    for (let byteCount; byteCount !== getSize();) {
      byteCount = this.readFile(path, runPass);
      if (byteCount === undefined) return;
      if (byteCount !== getSize()) continue;
      this.removeFile(path);
      break;
    }
    if (invalidCount > 0)
      this.warnOfRejection(`${formatCount(invalidCount, 'line')} of ${fileName}`, fileName);
  }

  /** Returns undefined for a file that has vanished or cannot be read. Database errors propagate. */
  private readFile<Value>(path: string, read: () => Value): Value | undefined {
    try {
      return read();
    } catch (error) {
      if (hasErrorCode(error, 'ERR_SQLITE_ERROR')) throw error;
      if (existsSync(path))
        this.listener.onWarning?.(`cannot import ${path}: ${getErrorMessage(error)}`);
      return undefined;
    }
  }

  /** Moves the file at `path` to `not-imported/rejectedName`. */
  private rejectFile(path: string, rejectedName: string): void {
    this.readFile(path, () => {
      this.appendRejected(rejectedName, readFileSync(path));
      this.removeFile(path);
      this.warnOfRejection('a damaged saved game', rejectedName);
    });
  }

  private appendRejected(fileName: string, bytes: Buffer): void {
    if (!this.store.database.isPersistent) return;
    createPrivateFile(this.getRejectedPath(fileName));
    appendFileSync(this.getRejectedPath(fileName), bytes, { flush: true });
  }

  private warnOfRejection(description: string, fileName: string): void {
    const { isPersistent } = this.store.database;
    const location = isPersistent ? `; see ${this.getRejectedPath(fileName)}` : '';
    this.listener.onWarning?.(`${description} could not be imported${location}`);
  }

  private getRejectedPath(fileName: string): string {
    return join(this.store.database.directory, NOT_IMPORTED_DIRECTORY, fileName);
  }

  /** Returns false if the record was imported before. */
  private markImported(hash: string): boolean {
    return this.store.database.run('INSERT OR IGNORE INTO imported_records VALUES (?)', hash) > 0;
  }

  /** The old files do not say where a game was played. A hosted name is a guest's or claimed. */
  private isLocal({ name, guest }: Score): boolean {
    return !guest && !this.store.names.getOwnerKey(name);
  }

  private removeFile(path: string): void {
    try {
      if (this.store.database.isPersistent) rmSync(path, { force: true });
    } catch (error) {
      this.listener.onWarning?.(`cannot delete ${path} after import: ${getErrorMessage(error)}`);
    }
  }

  private removeIfEmpty(directory: string): void {
    try {
      if (this.store.database.isPersistent) rmdirSync(directory);
    } catch {
      // It is missing, or holds a file that is in use or has been reported.
    }
  }
}

function toScore(line: LegacyScore): Score {
  const { name, guest, outcome, score, steps, length, par } = line;
  const date = new Date(line.date).toISOString();
  return { name, guest, outcome, score, steps, length, par, date, ...pickCategory(line) };
}
