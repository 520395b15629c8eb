import { existsSync } from 'node:fs';
import { Database, SQLInputValue, Statement } from 'node:sqlite';
import { pathToFileURL } from 'node:url';
import { MIGRATIONS } from './migrations';

export type SqlValue = SQLInputValue | boolean | undefined;

/** How long a read or a start-up task waits for a lock. WAL readers wait only during recovery. */
const BLOCKING_TIMEOUT_MS = 30_000;
const SQLITE_BUSY = 5;
const SQLITE_CORRUPT = 11;
const SQLITE_NOTADB = 26;
/** The two header bytes that select WAL, which an in-memory database cannot use. */
const JOURNAL_FORMAT_OFFSET = 18;

export function isBusyError(error: unknown): boolean {
  return getResultCode(error) === SQLITE_BUSY;
}

export function isCorruptionError(error: unknown): boolean {
  return [SQLITE_CORRUPT, SQLITE_NOTADB].includes(getResultCode(error));
}

function getResultCode(error: unknown): number {
  const { errcode = 0 } = error as { errcode?: number }; // set by node:sqlite on its errors
  return errcode & 0xff;
}

/** One SQLite connection at the current schema version, with a cache of prepared statements. */
export class Connection {
  private readonly statements = new Map<string, Statement>();

  private constructor(private readonly sqlite: Database) {}

  static openFile(path: string): Connection {
    const connection = new Connection(new Database(path, { timeout: BLOCKING_TIMEOUT_MS }));
    try {
      connection.readVersion();
      // NORMAL commits without fsync. `StoreDatabase` flushes the log off the main thread instead.
      connection.exec(
        'PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL; PRAGMA secure_delete = ON; PRAGMA temp_store = MEMORY',
      );
      connection.migrate();
      return connection;
    } catch (error) {
      connection.close();
      throw error;
    }
  }

  /** Opens an empty database, or a copy of the one at `sourcePath`. It writes no file. */
  static openMemory(sourcePath?: string): Connection {
    const connection = new Connection(new Database(':memory:'));
    if (sourcePath) {
      // `immutable` ignores the log, so it serves only where no process has left one.
      const query = existsSync(`${sourcePath}-shm`) ? '?readonly_shm=1' : '?immutable=1';
      using source = new Database(new URL(query, pathToFileURL(sourcePath)), { readOnly: true });
      // `serialize` reports every failure as a lack of memory, and this query names the cause.
      source.exec('SELECT 1 FROM sqlite_schema');
      const bytes = source.serialize().fill(1, JOURNAL_FORMAT_OFFSET, JOURNAL_FORMAT_OFFSET + 2);
      connection.sqlite.deserialize(bytes);
    }
    connection.migrate();
    return connection;
  }

  get isInTransaction(): boolean {
    return this.sqlite.isTransaction;
  }

  exec(sql: string): void {
    this.sqlite.exec(sql);
  }

  prepare(sql: string): Statement {
    return this.statements.getOrInsertComputed(sql, () => this.sqlite.prepare(sql));
  }

  /** Runs `operation` in a write transaction. Unless `blocks`, a held lock throws at once. */
  transact<Value>(operation: () => Value, blocks: boolean): Value {
    try {
      this.exec(blocks ? 'BEGIN IMMEDIATE' : 'PRAGMA busy_timeout = 0; BEGIN IMMEDIATE');
      const value = operation();
      this.exec('COMMIT');
      return value;
    } finally {
      if (this.sqlite.isTransaction) this.exec('ROLLBACK');
      this.exec(`PRAGMA busy_timeout = ${BLOCKING_TIMEOUT_MS}`);
    }
  }

  close(): void {
    this.sqlite.close();
  }

  [Symbol.dispose](): void {
    this.close();
  }

  private readVersion(): number {
    const version = Number(this.prepare('PRAGMA user_version').get()?.user_version);
    if (version <= MIGRATIONS.length) return version;
    throw new Error(
      `it has schema version ${version}, and this release reads up to ${MIGRATIONS.length}; upgrade snake-tui`,
    );
  }

  private migrate(): void {
    if (this.readVersion() === MIGRATIONS.length) return;
    this.transact(() => {
      // Read again under the lock, because another process may have migrated meanwhile.
      for (const migration of MIGRATIONS.slice(this.readVersion())) this.exec(migration);
      this.exec(`PRAGMA user_version = ${MIGRATIONS.length}`);
    }, true);
  }
}
