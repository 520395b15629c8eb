import { AUTOPILOT_NAME } from '../autopilot/pilot';
import { Player } from '../session/player';
import { getConfusableSkeletons } from '../store/name-normalization';
import { MAX_NAMES_PER_KEY } from '../store/names';
import { Profile } from '../store/profiles';
import { getOwnerId } from '../store/saved-games';
import { PlayerIdentity } from '../store/score';
import { Store } from '../store/store';
import { Login } from './authenticator';
import { StorageQuota } from './storage-quota';

const GUEST_REASONS = {
  'no key': 'You are a guest: with an SSH key you could own your name.',
  'unusable key': 'You are a guest: your SSH key is not plain Ed25519, ECDSA or RSA.',
  owned: 'You are a guest: this name belongs to another SSH key.',
  'look-alike': 'You are a guest: this name looks like one that is taken.',
  'too many': `You are a guest: your SSH key already owns ${MAX_NAMES_PER_KEY} names.`,
  autopilot: `You are a guest: nobody can own a name like ${AUTOPILOT_NAME}.`,
  'not saved': 'You are a guest: the server could not save your claim to this name.',
};

type GuestCause = keyof typeof GUEST_REASONS;

/** A player over SSH. A key has one profile under any name, and claims a name by playing. */
export class RemotePlayer implements Player {
  readonly nameSource = 'ssh';
  readonly profile: Profile;
  readonly ownerId?: string;
  private guestCause?: GuestCause;
  private claim?: Promise<void>;

  constructor(
    private readonly login: Login,
    private readonly store: Store,
    readonly lastForgetId?: number,
    readonly reserveStorage: StorageQuota = () => true,
  ) {
    const canStoreProfile = (): boolean =>
      !store.names.isForgottenSince(login.name, lastForgetId ?? Infinity) &&
      reserveStorage(['row']);
    this.profile = login.key ? store.profiles.load(login.key, canStoreProfile) : new Profile();
    this.ownerId = login.key && getOwnerId(login.key);
    this.guestCause = this.findGuestCause();
  }

  get guestReason(): string | undefined {
    return this.guestCause && GUEST_REASONS[this.guestCause];
  }

  /** Printed at exit, for a guest who may have expected to own the name. */
  get exitMessage(): string | undefined {
    return this.guestCause === 'no key' ? undefined : this.guestReason;
  }

  getIdentity(): PlayerIdentity {
    const { name } = this.login;
    return this.guestCause ? { name, guest: true } : { name };
  }

  claimName(): Promise<void> {
    return (this.claim ??= this.writeClaim());
  }

  private async writeClaim(): Promise<void> {
    const { name, key } = this.login;
    if (this.guestCause || !key) return;
    const { names } = this.store;
    const canClaim = names.getOwnerKey(name) !== undefined || this.reserveStorage(['row']);
    const isOwner =
      canClaim && (await names.claim(name, key, this.lastForgetId).catch(() => false));
    if (!isOwner) this.guestCause = this.findGuestCause() ?? 'not saved';
  }

  private findGuestCause(): GuestCause | undefined {
    const { name, key, hasUnusableKey } = this.login;
    const { names } = this.store;
    const ownerKey = names.getOwnerKey(name);
    if (ownerKey) return ownerKey === key ? undefined : 'owned';
    if (!key) return hasUnusableKey ? 'unusable key' : 'no key';
    const reservedSkeletons = getConfusableSkeletons(AUTOPILOT_NAME);
    const isReserved = getConfusableSkeletons(name).some((skeleton) =>
      reservedSkeletons.includes(skeleton),
    );
    return isReserved ? 'autopilot' : names.getClaimError(name, key);
  }
}
