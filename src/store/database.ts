import { existsSync, promises as fs, statSync } from 'node:fs';
import { join } from 'node:path';
import { SQLInputValue, Statement } from 'node:sqlite';
import { getErrorMessage } from '../common/errors';
import { Connection, isBusyError, isCorruptionError, SqlValue } from './connection';
import { createPrivateFile } from './files/file-io';

export const DATABASE_FILE = 'snake-tui.db';

const LOCK_POLL_INTERVAL_MS = 15;
const LOCK_TIMEOUT_MS = 30_000;

/**
 * The database of one data directory. The file is created by the first write. Until it can be
 * opened, an in-memory copy serves reads and writes, and each write also reports the error.
 */
export class StoreDatabase {
  readonly path: string;
  /** Set if the file exists and not even a copy of it can be read. */
  readError?: Error;
  /** If set, a read that finds a damaged page continues on an empty in-memory database. */
  toleratesDamage = false;
  private connection?: Connection;
  private isDamaged = false;
  private isFileOpen = false;
  private hasOpenFailed = false;
  private lockRelease?: Promise<void>;

  /** `initialize` runs on each new connection before any other use. */
  constructor(
    readonly directory: string,
    private readonly initialize: () => void,
  ) {
    this.path = join(directory, DATABASE_FILE);
  }

  /** False while an in-memory copy is in use. */
  get isPersistent(): boolean {
    return this.isFileOpen;
  }

  /** Connects to the file, if it exists or `createsFile`. */
  connect(createsFile = false): Connection {
    if (!this.isFileOpen && !this.hasOpenFailed && (createsFile || existsSync(this.path))) {
      try {
        this.openFile();
      } catch {
        // The next write tries again, and reports the error.
      }
    }
    return this.connection ?? this.openMemory();
  }

  /** Nothing has been stored yet. Reads are then empty, and need no connection. */
  private get isAbsent(): boolean {
    return !this.connection && !existsSync(this.path);
  }

  // The row types are the callers' promise about their own SQL.
  get<Row>(sql: string, ...values: SqlValue[]): Row | undefined {
    if (this.isAbsent) return undefined;
    return this.execute(sql, (query) => query.get(...values.map(toSqlValue))) as Row | undefined;
  }

  all<Row>(sql: string, ...values: SqlValue[]): Row[] {
    if (this.isAbsent) return [];
    return this.execute(sql, (query) => query.all(...values.map(toSqlValue))) as Row[];
  }

  *iterate<Row>(sql: string, ...values: SqlValue[]): Generator<Row> {
    try {
      yield* this.execute(sql, (query) =>
        query.iterate(...values.map(toSqlValue)),
      ) as Iterable<Row>;
    } catch (error) {
      throw isCorruptionError(error) ? this.createReadError(error) : error;
    }
  }

  /** Returns the first column of the first row, or undefined for no row or NULL. */
  getValue<Value>(sql: string, ...values: SqlValue[]): Value | undefined {
    return Object.values(this.get<Record<string, Value>>(sql, ...values) ?? {})[0] ?? undefined;
  }

  /** Returns the number of rows changed. Call it inside a transaction. */
  run(sql: string, ...values: SqlValue[]): number {
    return Number(this.execute(sql, (query) => query.run(...values.map(toSqlValue))).changes);
  }

  /** Blocks the thread while another process holds the write lock. For start-up and commands. */
  transactBlocking<Value>(operation: () => Value): Value {
    return this.connect().transact(operation, true);
  }

  /** Runs `operation` in a transaction without blocking, and resolves once it is on disk. */
  async transact<Value>(operation: () => Value): Promise<Value> {
    for (;;) {
      try {
        const value = this.tryTransaction(operation);
        await this.flushLog();
        return value;
      } catch (error) {
        if (!isBusyError(error)) throw error;
      }
      await (this.lockRelease ??= this.waitForLock().finally(() => (this.lockRelease = undefined)));
    }
  }

  close(): void {
    this.connection?.close();
    this.connection = undefined;
    this.isFileOpen = false;
  }

  private execute<Value>(sql: string, run: (statement: Statement) => Value): Value {
    const connection = this.connect();
    try {
      return run(connection.prepare(sql));
    } catch (error) {
      if (!isCorruptionError(error)) throw error;
      if (!this.toleratesDamage || connection.isInTransaction) throw this.createReadError(error);
      this.close();
      this.readError = this.createReadError(error);
      this.isDamaged = true;
      this.connection = Connection.openMemory();
      return run(this.connection.prepare(sql));
    }
  }

  private createReadError(cause: unknown): Error {
    return new Error(`cannot read ${this.path}: ${getErrorMessage(cause)}`, { cause });
  }

  private tryTransaction<Value>(operation: () => Value): Value {
    try {
      if (!this.isFileOpen) this.openFile();
    } catch (error) {
      this.transactBlocking(operation);
      throw error;
    }
    return this.connect().transact(operation, false);
  }

  /** One poll serves every waiting write. */
  private async waitForLock(): Promise<void> {
    for (let waitedMs = 0; ; waitedMs += LOCK_POLL_INTERVAL_MS) {
      await new Promise((resolve) => setTimeout(resolve, LOCK_POLL_INTERVAL_MS));
      try {
        return this.tryTransaction(() => {});
      } catch (error) {
        if (!isBusyError(error) || waitedMs >= LOCK_TIMEOUT_MS) throw error;
      }
    }
  }

  /** SQLite holds no POSIX lock on the log file, so closing this descriptor releases none. */
  private async flushLog(): Promise<void> {
    await using log = await fs.open(`${this.path}-wal`, 'r+');
    await log.datasync();
  }

  private openFile(): void {
    if (this.isDamaged) throw new Error('the database is damaged');
    const previous = this.connection;
    try {
      createPrivateFile(this.path);
      this.connection = Connection.openFile(this.path);
      this.isFileOpen = true;
      this.initialize();
    } catch (error) {
      if (this.isFileOpen) this.close();
      // An earlier connection that is still empty is replaced by a copy of the file.
      this.connection = this.hasOpenFailed ? previous : undefined;
      this.hasOpenFailed ||= !isBusyError(error);
      throw error;
    }
    previous?.close();
    this.readError = undefined;
  }

  private openMemory(): Connection {
    try {
      const hasData = existsSync(this.path) && statSync(this.path).size > 0;
      this.connection = Connection.openMemory(hasData ? this.path : undefined);
    } catch (error) {
      this.readError = this.createReadError(error);
      this.connection = Connection.openMemory();
    }
    this.initialize();
    return this.connection;
  }
}

function toSqlValue(value: SqlValue): SQLInputValue {
  return typeof value === 'boolean' ? Number(value) : (value ?? null);
}
