import { AuthContext, AuthenticationType, ParsedKey, PublicKeyAuthContext, utils } from 'ssh2';
import { sanitizeName } from '../common/printable';
import { NameStore } from '../store/names';
import { getKeyFingerprint } from './host-key';

export interface Login {
  readonly name: string;
  /** The fingerprint of a key that the client has proved it holds. */
  readonly key?: string;
  /** The client offered a key of a type that cannot be verified. */
  readonly hasUnusableKey?: boolean;
}

/**
 * Authenticates one client. It accepts everyone with no prompt, but asks for a public key first.
 *
 * A client offers its keys one at a time, and never says which is the last. So under an owned name
 * the first key of another is answered with "partial success", which puts it back in OpenSSH's
 * queue. The others are refused, and if it is offered again, the owner's key was not among them.
 */
export class Authenticator {
  /** Set once the client is admitted. */
  login?: Login;
  private readonly methods: AuthenticationType[] = ['publickey', 'keyboard-interactive'];
  private readonly isOpenSsh: boolean;
  private readonly hasSingleAttempt: boolean;
  private deferredKey?: string;
  private verifiedKey?: string;
  private hasUnusableKey = false;

  constructor(
    private readonly names: NameStore,
    software: string,
  ) {
    this.isOpenSsh = software.startsWith('OpenSSH');
    // paramiko repeats the service request with each attempt, and ssh2 then disconnects.
    this.hasSingleAttempt = software.startsWith('paramiko');
    // Other clients, such as Dropbear, would prefer a password prompt to keyboard-interactive.
    if (this.isOpenSsh) this.methods.push('password');
  }

  handleRequest(context: AuthContext): void {
    if (context.method === 'publickey') this.handlePublicKey(context);
    else if (['keyboard-interactive', 'password'].includes(context.method))
      this.acceptLogin(context);
    else context.reject(this.methods);
  }

  private handlePublicKey(context: PublicKeyAuthContext): void {
    const parsed = utils.parseKey(context.key.data);
    if (parsed instanceof Error) {
      this.hasUnusableKey = true;
      return context.reject(this.methods);
    }
    const key = getKeyFingerprint(context.key.data);
    const ownerKey = this.names.getOwnerKey(getLoginName(context));
    const isAcceptable =
      !ownerKey || key === ownerKey || key === this.deferredKey || this.hasSingleAttempt;
    if (!isAcceptable && this.deferredKey) return context.reject(this.methods);

    if (context.signature) {
      if (!hasValidSignature(context, parsed)) return context.reject(this.methods);
      this.verifiedKey = key;
      if (isAcceptable) return this.acceptLogin(context);
    } else if (isAcceptable || !this.isOpenSsh) {
      // An unsigned probe. A client that may not offer the key again must sign with it now.
      return context.accept();
    }
    this.deferredKey = key;
    context.reject(this.methods, true);
  }

  private acceptLogin(context: AuthContext): void {
    this.login = {
      name: getLoginName(context),
      key: this.verifiedKey,
      hasUnusableKey: this.hasUnusableKey,
    };
    context.accept();
  }
}

function getLoginName({ username }: AuthContext): string {
  return sanitizeName(username) || 'player';
}

function hasValidSignature(
  { blob, signature, hashAlgo }: PublicKeyAuthContext,
  key: ParsedKey,
): boolean {
  // `verify` can return an Error, which is truthy.
  return !!blob && !!signature && key.verify(blob, signature, hashAlgo) === true;
}
