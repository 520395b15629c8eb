import { hashToFileName } from '../common/file-name-hash';
import { StoreDatabase } from './database';
import { getConfusableSkeletons, normalizeName } from './name-normalization';

export const MAX_NAMES_PER_KEY = 3;
/** Recent logins let `ban` resolve a name that the screen shortened, for a player with no score. */
const MAX_LOGINS = 5000;

/** Why a key cannot claim a name. */
export type ClaimError = 'owned' | 'look-alike' | 'too many';

/** A ban has a name, a key fingerprint, or both. */
export interface Ban {
  readonly name?: string;
  readonly key?: string;
}

const MATCHES_SKELETONS = '(skeleton IN (?1, ?2) OR lower_skeleton IN (?1, ?2))';

/** Which key owns which name, and who is banned or forgotten. */
export class NameStore {
  constructor(private readonly database: StoreDatabase) {}

  getOwnerKey(name: string): string | undefined {
    const sql = 'SELECT key FROM claims WHERE normalized_name = ?';
    return this.database.getValue(sql, normalizeName(name));
  }

  getClaimError(name: string, key: string): ClaimError | undefined {
    const { database } = this;
    const ownerKey = this.getOwnerKey(name);
    if (ownerKey) return ownerKey === key ? undefined : 'owned';
    const lookAlike = `SELECT 1 FROM claims WHERE ${MATCHES_SKELETONS}`;
    if (database.get(lookAlike, ...getConfusableSkeletons(name))) return 'look-alike';
    const nameCount = database.getValue<number>('SELECT count(*) FROM claims WHERE key = ?', key);
    return Number(nameCount) >= MAX_NAMES_PER_KEY ? 'too many' : undefined;
  }

  /** Claims the name if the rules allow it. Resolves to whether `key` then owns it. */
  async claim(name: string, key: string, lastForgetId = Infinity): Promise<boolean> {
    if (this.getOwnerKey(name)) return this.getOwnerKey(name) === key;
    return this.database.transact(() => {
      if (this.getClaimError(name, key) || this.isForgottenSince(name, lastForgetId)) return false;
      this.writeClaim(name, key);
      return true;
    });
  }

  /** A ban also covers the name's look-alikes, except one that `key` already owns. */
  isBanned(name: string, key?: string): boolean {
    const ownsName = key !== undefined && this.getOwnerKey(name) === key;
    const [skeleton, lowerSkeleton] = ownsName ? [] : getConfusableSkeletons(name);
    const sql = `SELECT 1 FROM bans WHERE ${MATCHES_SKELETONS} OR normalized_name = ?3 OR key = ?4`;
    return !!this.database.get(sql, skeleton, lowerSkeleton, normalizeName(name), key);
  }

  listBans(): Ban[] {
    return this.database
      .all<{ name: string | null; key: string | null }>('SELECT name, key FROM bans ORDER BY id')
      .map(({ name, key }) => ({ name: name ?? undefined, key: key ?? undefined }));
  }

  /** Bans a name together with the key that owns it, or a key alone. */
  ban(target: Ban): Promise<Ban> {
    return this.database.transact(() => this.writeBan(target));
  }

  /** Lifts the bans on a name or a key. Resolves to their number. */
  unban(target: Ban): Promise<number> {
    return this.database.transact(() => this.deleteBans(target));
  }

  /** Returns a value that changes with every ban and every `forget`. */
  getModerationRevision(): string {
    return `${this.database.getValue('SELECT max(id) FROM bans')} ${this.getLastForgetId()}`;
  }

  getLastForgetId(): number {
    return this.database.getValue<number>('SELECT max(id) FROM forgotten_names') ?? 0;
  }

  isForgottenSince(name: string, lastForgetId: number): boolean {
    const sql = 'SELECT 1 FROM forgotten_names WHERE id > ? AND name_hash = ?';
    return !!this.database.get(sql, lastForgetId, hashName(name));
  }

  recordLogin(name: string, key?: string): Promise<void> {
    const { database } = this;
    return database.transact(() => {
      database.run('INSERT INTO logins VALUES (NULL, ?, ?, ?)', normalizeName(name), name, key);
      database.run('DELETE FROM logins WHERE id <= last_insert_rowid() - ?', MAX_LOGINS);
    });
  }

  /** Returns every name that has a score, a claim, a ban or a recent login. */
  listKnownNames(): string[] {
    const sql = `SELECT name FROM players UNION SELECT name FROM claims UNION SELECT name FROM logins
      UNION SELECT name FROM bans WHERE name IS NOT NULL`;
    return this.database.all<{ name: string }>(sql).map(({ name }) => name);
  }

  /** Inside a transaction. An existing claim stands. */
  writeClaim(name: string, key: string): void {
    this.database.run(
      'INSERT OR IGNORE INTO claims VALUES (?, ?, ?, ?, ?)',
      ...[normalizeName(name), name, key, ...getConfusableSkeletons(name)],
    );
  }

  /** Inside a transaction. */
  deleteClaim(name: string): void {
    this.database.run('DELETE FROM claims WHERE normalized_name = ?', normalizeName(name));
  }

  /** Inside a transaction. A key that was banned with the name earlier stays banned. */
  writeBan({ name, key }: Ban): Ban {
    const { database } = this;
    if (name === undefined) {
      const isBanned = database.get('SELECT 1 FROM bans WHERE key = ?', key);
      if (!isBanned) database.run('INSERT INTO bans (key) VALUES (?)', key);
      return { key };
    }
    const normalized = normalizeName(name);
    const bannedKey =
      this.getOwnerKey(name) ??
      database.getValue<string>('SELECT key FROM bans WHERE normalized_name = ?', normalized);
    const spelling =
      database.getValue<string>('SELECT name FROM claims WHERE normalized_name = ?', normalized) ??
      name;
    database.run(
      'REPLACE INTO bans VALUES (NULL, ?, ?, ?, ?, ?)',
      ...[normalized, spelling, bannedKey, ...getConfusableSkeletons(spelling)],
    );
    return { name: spelling, key: bannedKey };
  }

  /** Inside a transaction. */
  deleteBans({ name, key }: Ban): number {
    const sql = 'DELETE FROM bans WHERE normalized_name = ? OR key = ?';
    return this.database.run(sql, name && normalizeName(name), key);
  }

  /** Inside a transaction: makes running games and servers drop what they hold of the name. */
  markForgotten(name: string): void {
    this.database.run('INSERT INTO forgotten_names VALUES (NULL, ?)', hashName(name));
  }
}

function hashName(name: string): string {
  return hashToFileName(`forgotten ${normalizeName(name)}`);
}
