import { Size } from '../game/board';
import { ModeName, Skill } from '../game/modes';
import { DEFAULT_SIZE, DEFAULT_SPEED } from '../game/setup';
import { StoreDatabase } from './database';
import { WriteQueue } from './write-queue';

/** The owner of the profile and saved games at this machine's own terminal. */
export const LOCAL_OWNER = 'local';

/** The choices on the Setup page. */
export interface Settings {
  readonly mode: ModeName;
  readonly speed: number;
  /** Undefined for the mode's default. */
  readonly gems?: number;
  readonly size: Size;
  readonly wrap: boolean;
  readonly level?: string;
  readonly name?: string;
  /** Four characters that steer up, left, down and right. */
  readonly keys?: string;
  /** The computer's skill in a duel. */
  readonly skill?: Skill;
}

export interface ProfileData {
  readonly settings: Settings;
  /** The furthest campaign level reached, counted from 1. */
  readonly campaignLevel: number;
}

const DEFAULT_PROFILE: ProfileData = {
  settings: { mode: 'gems', speed: DEFAULT_SPEED, size: DEFAULT_SIZE, wrap: false },
  campaignLevel: 1,
};

/** One session's copy of a profile. With no `save`, it lasts only for the session. */
export class Profile {
  constructor(
    private data = DEFAULT_PROFILE,
    private readonly save?: (change: Partial<ProfileData>) => Promise<void>,
  ) {}

  getData(): ProfileData {
    return this.data;
  }

  /** Takes effect at once, even if the write then fails. */
  async updateData(change: Partial<ProfileData>): Promise<void> {
    const { settings = this.data.settings, campaignLevel = 0 } = change;
    this.data = { settings, campaignLevel: Math.max(campaignLevel, this.data.campaignLevel) };
    await this.save?.(change);
  }
}

export class ProfileStore {
  constructor(
    private readonly database: StoreDatabase,
    private readonly queue: WriteQueue,
  ) {}

  /** `owner` is `LOCAL_OWNER` or the fingerprint of an SSH key. `canStore` gates each write. */
  load(owner: string, canStore = (): boolean => true): Profile {
    const { database, queue } = this;
    const row = database.get<{ settings: string | null; campaign_level: number }>(
      'SELECT * FROM profiles WHERE owner = ?',
      owner,
    );
    const settings: Settings = row?.settings ? JSON.parse(row.settings) : DEFAULT_PROFILE.settings;
    return new Profile({ settings, campaignLevel: row?.campaign_level ?? 1 }, async (change) => {
      if (!canStore()) return;
      const subject = change.settings ? 'Setup' : 'Progress';
      await queue.submit(`${subject} ${owner}`, subject, () =>
        database.transact(() => this.write(owner, change)),
      );
    });
  }

  /** Inside a transaction. The campaign level never decreases. */
  write(owner: string, { settings, campaignLevel = 1 }: Partial<ProfileData>): void {
    this.database.run(
      `INSERT INTO profiles VALUES (?1, ?2, max(?3, 1)) ON CONFLICT DO UPDATE
        SET settings = coalesce(?2, settings), campaign_level = max(?3, campaign_level)`,
      ...[owner, settings && JSON.stringify(settings), campaignLevel],
    );
  }
}
