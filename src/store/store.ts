import { existsSync } from 'node:fs';
import { BestReplays } from './best-replays';
import { StoreDatabase } from './database';
import { sweepTemporaryFiles } from './files/file-io';
import { LevelDirectory } from './files/level-directory';
import { GameWriter } from './game-writer';
import { Leaderboards } from './leaderboards';
import { backUp } from './maintenance/backup';
import { forgetPlayer } from './maintenance/forget';
import { hasLegacyData, ImportListener, LegacyImporter } from './maintenance/legacy-import';
import { NameStore } from './names';
import { LOCAL_OWNER, ProfileStore } from './profiles';
import { getOwnerId, SavedGameStore } from './saved-games';
import { ScoreWriter } from './score-writer';
import { WriteQueue } from './write-queue';

const LEVEL_SCAN_MAX_AGE_MS = 2000;

/** Everything in one data directory. Reads are synchronous. A write resolves once it is on disk. */
export interface Store {
  readonly leaderboards: Leaderboards;
  readonly replays: BestReplays;
  readonly savedGames: SavedGameStore;
  readonly games: GameWriter;
  readonly profiles: ProfileStore;
  readonly names: NameStore;
  readonly levels: LevelDirectory;
  /** Returns why the database cannot be read, if it cannot. The store then appears empty. */
  getReadError(): Error | undefined;
  /** Makes a read that finds a damaged page set the read error, where it would throw. */
  tolerateDamage(): void;
  /** Moves the local profile's scores and saved games to a new name. */
  renameLocalPlayer(oldName: string, newName: string): Promise<void>;
  /** Resolves to the number of scores deleted, or undefined if the name is unknown. */
  forgetPlayer(name: string): Promise<number | undefined>;
  backUp(destination: string): void;
  /** Ranks the games of killed processes, and deletes the temporary files that they left. */
  recover(): Promise<void>;
  /** Deletes every replay that no row refers to, one directory at a time. */
  sweepReplays(): Promise<void>;
  /** Waits for all writes and retries those that failed. Resolves to the remaining errors. */
  flush(): Promise<string[]>;
  /** Flushes, and closes the database. */
  close(): Promise<string[]>;
}

/** Imports any data of earlier releases. A database that cannot be read sets the read error. */
export function openStore(dataDirectory: string, listener: ImportListener = {}): Store {
  const database = new StoreDatabase(dataDirectory, () =>
    new LegacyImporter(parts, listener).importAll(),
  );
  const queue = new WriteQueue();
  const parts = {
    database,
    queue,
    scoreWriter: new ScoreWriter(database),
    leaderboards: new Leaderboards(database),
    replays: new BestReplays(database, () => !hasLegacyData(dataDirectory)),
    savedGames: new SavedGameStore(database),
    profiles: new ProfileStore(database, queue),
    names: new NameStore(database),
  };
  const { scoreWriter, leaderboards, replays, savedGames, profiles, names } = parts;
  const games = new GameWriter(parts);
  let renameCount = 0;
  const needsImport = hasLegacyData(dataDirectory);
  if (needsImport || existsSync(database.path)) database.connect(needsImport);

  return {
    ...{ leaderboards, replays, savedGames, games, profiles, names },
    levels: new LevelDirectory(
      dataDirectory,
      (message) => listener.onWarning?.(message),
      LEVEL_SCAN_MAX_AGE_MS,
    ),
    getReadError: () => database.readError,
    tolerateDamage: () => void (database.toleratesDamage = true),
    renameLocalPlayer: (oldName, newName) =>
      queue.submit(`rename ${++renameCount}`, 'Name', () =>
        database.transact(() => {
          scoreWriter.renamePlayer(oldName, newName);
          savedGames.renamePlayer(getOwnerId(LOCAL_OWNER), oldName, newName);
        }),
      ),
    forgetPlayer: (name) => forgetPlayer(parts, name),
    backUp: (destination) => backUp(database, destination),
    async recover() {
      sweepTemporaryFiles(dataDirectory);
      await games.recoverGames();
    },
    async sweepReplays() {
      for (const directory of replays.listDirectories()) {
        if (!database.isPersistent) return;
        await database.transact(() => replays.sweep(directory)).catch(() => {});
      }
    },
    flush: () => queue.flush(),
    async close() {
      queue.stopRetries();
      const errors = await queue.flush();
      database.close();
      return errors;
    },
  };
}
