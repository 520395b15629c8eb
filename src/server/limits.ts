import { StorageKind } from '../session/player';

export interface Limits {
  /** Simultaneous connections. Each can hold one game. */
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
  /** Long enough for a new user to answer the client's host key prompt. */
  readonly loginTimeoutSeconds: number;
  readonly idleTimeoutSeconds: number;
  /** Input bytes on the wire. A held key sends about 2,000 a second. */
  readonly bytes: Rate;
  /** One byte can cost a whole redraw, so keys have a rate of their own. The excess is dropped. */
  readonly keys: Rate;
  /** What one address may add to the data directory, at the default `maxPerAddress`. */
  readonly storagePerDay: Readonly<Record<StorageKind, number>>;
}

export interface Rate {
  readonly perSecond: number;
  readonly burst: number;
}

export const DEFAULT_LIMITS: Limits = {
  maxPlayers: 500,
  maxPerAddress: 32,
  loginTimeoutSeconds: 60,
  idleTimeoutSeconds: 15 * 60,
  bytes: { perSecond: 16_000, burst: 64_000 },
  keys: { perSecond: 100, burst: 200 },
  storagePerDay: { row: 20_000, replay: 4000, leaderboard: 500 },
};

/** Returns a function that takes `amount` tokens if they are available, and says whether it did. */
export function createTokenBucket(
  { perSecond, burst }: Rate,
  now: () => number,
): (amount?: number) => boolean {
  let tokens = burst;
  let lastRefillMs = now();
  return (amount = 1) => {
    const nowMs = now();
    tokens = Math.min(burst, tokens + ((nowMs - lastRefillMs) * perSecond) / 1000);
    lastRefillMs = nowMs;
    if (tokens < amount) return false;
    tokens -= amount;
    return true;
  };
}
