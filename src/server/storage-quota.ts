import { StorageKind } from '../session/player';
import { createTokenBucket, Limits } from './limits';

const SECONDS_PER_DAY = 86_400;
/** Bounds memory. The address that connected least recently is dropped, and starts afresh. */
const MAX_TRACKED_ADDRESSES = 10_000;

/** Takes one token of each kind in `kinds`. Returns false if the address has run out of any. */
export type StorageQuota = (kinds: readonly StorageKind[]) => boolean;

/** Limits how fast each address can grow the data directory. A quota outlasts its connections. */
export class StorageQuotas {
  private readonly quotas = new Map<string, StorageQuota>();

  constructor(
    private readonly dailyLimits: Limits['storagePerDay'],
    private readonly now: () => number,
  ) {}

  /** `scale` multiplies the limits, for a host who allows more players from one address. */
  getQuota(addressKey: string, scale: number): StorageQuota {
    const quota = this.quotas.get(addressKey) ?? this.createQuota(scale);
    this.quotas.delete(addressKey);
    this.quotas.set(addressKey, quota);
    const [oldestKey] = this.quotas.keys();
    if (this.quotas.size > MAX_TRACKED_ADDRESSES) this.quotas.delete(oldestKey);
    return quota;
  }

  private createQuota(scale: number): StorageQuota {
    const createBucket = (kind: StorageKind): (() => boolean) => {
      const burst = scale * this.dailyLimits[kind];
      return createTokenBucket({ burst, perSecond: burst / SECONDS_PER_DAY }, this.now);
    };
    const buckets = {
      row: createBucket('row'),
      replay: createBucket('replay'),
      leaderboard: createBucket('leaderboard'),
    };
    return (kinds) => kinds.every((kind) => buckets[kind]());
  }
}
