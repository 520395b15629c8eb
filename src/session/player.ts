import { LOCAL_OWNER, Profile } from '../store/profiles';
import { getOwnerId } from '../store/saved-games';
import { PlayerIdentity } from '../store/score';

/** What a write adds: a row, a replay (as a file or a saved game), or a leaderboard. */
export type StorageKind = 'row' | 'replay' | 'leaderboard';

export interface Player {
  readonly profile: Profile;
  /** Identifies the player's saved games. A guest with no SSH key has none. */
  readonly ownerId?: string;
  /** Where the name comes from: Setup or the login name, `--name`, or the SSH user name. */
  readonly nameSource: 'profile' | 'flag' | 'ssh';
  /** One sentence of at most 70 characters, for a guest. */
  readonly guestReason?: string;
  /** `NameStore.getLastForgetId()` at an SSH login. */
  readonly lastForgetId?: number;
  getIdentity(): PlayerIdentity;
  /** Claims the name for the player's key. It never rejects: a failed claim makes a guest. */
  claimName?(): Promise<void>;
  /** On a server, charges a write to the address's quota. Returns false if that is exhausted. */
  readonly reserveStorage?: (kinds: readonly StorageKind[]) => boolean;
}

/** `flagName` is the value of `--name`. */
export function createLocalPlayer(profile: Profile, loginName: string, flagName?: string): Player {
  return {
    profile,
    ownerId: getOwnerId(LOCAL_OWNER),
    nameSource: flagName === undefined ? 'profile' : 'flag',
    getIdentity: () => ({ name: flagName ?? (profile.getData().settings.name || loginName) }),
  };
}

/** Returns the name on a board, where a guest's mark must be short. */
export function getDisplayName({ name, guest }: PlayerIdentity): string {
  return guest ? `~${name}` : name;
}
