import { Socket } from 'node:net';
import { Connection as Client, Session } from 'ssh2';
import { waitAtMost } from '../common/clock';
import { getErrorMessage } from '../common/errors';
import { formatCount } from '../common/format';
import { Authenticator, Login } from './authenticator';
import { ServerContext } from './context';
import { createTokenBucket } from './limits';
import {
  acknowledgeChannelClose,
  destroyAfterLinger,
  replyToChannelRequests,
  sendDisconnect,
  sendPing,
} from './raw-ssh';
import { RemotePlayer } from './remote-player';
import { ParentConnection, SshSession } from './ssh-session';
import { StorageQuota } from './storage-quota';

const MAX_SESSIONS = 4;
/** A session past `MAX_SESSIONS` is opened only to send it an error. This many end the connection. */
const MAX_OPEN_SESSIONS = 64;
const TOO_MANY_SESSIONS = `one connection can hold only ${MAX_SESSIONS} sessions at a time`;
/** Frames are skipped long before this. Only replies to a client that never reads reach it. */
const MAX_BACKLOG_BYTES = 1024 * 1024;
/** Time to open a session after login. Clients show a denial better there than in a disconnect. */
const SESSION_OPEN_GRACE_MS = 2000;
const PING_TIMEOUT_MS = 1500;
const MAX_PINGED_CONNECTIONS = 3;
const RECONNECT_ADVICE = 'When it is back, just reconnect.';
const RESUME_ADVICE = '\nYour solo game is saved, if you were in one: `resume` continues it.';

/** One TCP connection, from its first byte to its last, with its timeouts and rate limits. */
export class Connection implements ParentConnection {
  /** Resolves when the socket has closed and its games have been saved. */
  readonly closed: Promise<void>;
  readonly sessions = new Set<SshSession>();
  readonly address?: string;
  private readonly takeKeyToken: () => boolean;
  private client?: Client;
  private login?: Login;
  private lastForgetId = 0;
  private checkedModerationRevision?: string;
  private lastActivityMs: number;
  private cancelTimeout?: () => void;
  private isDisconnecting = false;

  constructor(
    readonly socket: Socket,
    private readonly context: ServerContext,
    private readonly allConnections: ReadonlyMap<string, Connection>,
    private readonly storageQuota: StorageQuota,
  ) {
    const { limits, clock } = context;
    this.address = socket.remoteAddress;
    this.lastActivityMs = clock.now();
    this.scheduleTimeout(limits.loginTimeoutSeconds, 'no login within');

    this.takeKeyToken = createTokenBucket(limits.keys, clock.now);
    const takeByteTokens = createTokenBucket(limits.bytes, clock.now);
    socket.on('data', (bytes: Buffer) => {
      if (takeByteTokens(bytes.length) && socket.writableLength < MAX_BACKLOG_BYTES) return;
      socket.pause();
      this.disconnectClient(`too much input (limit ${limits.bytes.perSecond} bytes a second)`);
    });

    this.closed = new Promise((resolve) => socket.once('close', resolve)).then(() => {
      this.cancelTimeout?.();
      return this.endSessions();
    });
  }

  get isPlaying(): boolean {
    return this.sessions.values().some(({ isPlaying }) => isPlaying);
  }

  /** Called once the client has sent its SSH identification, which names its `software`. */
  attachClient(client: Client, software: string): void {
    const { store, clock, limits } = this.context;
    const authenticator = new Authenticator(store.names, software);
    this.client = client;
    replyToChannelRequests(client);
    client.on('error', (error) => {
      void this.endSessions(undefined, `connection lost (${getErrorMessage(error)})`);
      this.socket.destroy();
    });
    client.on('authentication', (request) => authenticator.handleRequest(request));
    client.on('ready', () => {
      this.login = authenticator.login;
      this.lastForgetId = store.names.getLastForgetId();
      this.lastActivityMs = clock.now();
      this.scheduleTimeout(limits.idleTimeoutSeconds, 'idle for');
    });
    // ssh2 refuses every request that has no listener, such as port forwarding.
    client.on('session', (accept, reject) => {
      if (this.sessions.size >= MAX_OPEN_SESSIONS) this.disconnectClient(TOO_MANY_SESSIONS);
      if (!this.login || this.isDisconnecting) reject();
      else this.openSession(client, accept(), this.login);
    });
  }

  createPlayer(login: Login): RemotePlayer {
    const { store } = this.context;
    // The record only helps `ban` to find a name, so a failure is ignored.
    store.names.recordLogin(login.name, login.key).catch(() => {});
    return new RemotePlayer(login, store, this.lastForgetId, this.storageQuota);
  }

  /** Ends every session with `reason`, and then the connection. */
  disconnectClient(reason: string, advisesReconnect = false): void {
    if (this.isDisconnecting) return;
    this.isDisconnecting = true;
    if (!this.isPlaying) this.logDrop(reason);
    if (!this.client) this.socket.end(`snake-tui: ${reason}\r\n`);
    else if (this.sessions.size === 0) sendDisconnect(this.client, reason);
    const advice = advisesReconnect
      ? `\n${RECONNECT_ADVICE}${this.login?.key ? RESUME_ADVICE : ''}`
      : '';
    // The client closes the connection itself, after printing the message.
    void this.endSessions(reason + advice, reason).then(() =>
      destroyAfterLinger(this.socket, this.context.clock),
    );
  }

  /**
   * Pings older connections with the same public key, and closes any that sends no data within
   * `PING_TIMEOUT_MS`. This releases its saved game and its room slot.
   */
  async closeStaleConnections(): Promise<void> {
    const key = this.login?.key;
    if (!key) return;
    const connections = [...this.allConnections.values()];
    // Only older ones, so that two connections never wait for each other.
    const sameKeyConnections = connections
      .slice(0, Math.max(0, connections.indexOf(this)))
      .filter((other) => other.login?.key === key && other.isPlaying);
    await Promise.all(
      sameKeyConnections.slice(-MAX_PINGED_CONNECTIONS).map((other) => other.closeIfStale()),
    );
  }

  /** Disconnects a player who has been banned or forgotten. `revision` changes with each such act. */
  enforceModeration(revision: string): void {
    const isInGrace =
      this.sessions.size === 0 &&
      this.context.clock.now() < this.lastActivityMs + SESSION_OPEN_GRACE_MS;
    if (!this.login || isInGrace || revision === this.checkedModerationRevision) return;
    this.checkedModerationRevision = revision;
    const reason = this.getDenialReason(this.login);
    if (reason) this.disconnectClient(reason);
  }

  /** Counts one key as activity. Returns false if it exceeds the key rate. */
  readonly allowsKey = (): boolean => {
    this.resetIdleTimeout();
    return this.takeKeyToken();
  };

  readonly resetIdleTimeout = (): void => {
    this.lastActivityMs = this.context.clock.now();
  };

  private openSession(client: Client, session: Session, login: Login): void {
    const activeCount = [...this.sessions].filter(({ isEnding }) => !isEnding).length;
    const denialReason =
      this.getDenialReason(login) ?? (activeCount >= MAX_SESSIONS && TOO_MANY_SESSIONS);
    const sshSession = new SshSession(session, login, this, this.context);
    this.sessions.add(sshSession);
    if (denialReason) {
      this.logDrop(denialReason);
      void sshSession.end(denialReason);
    }
    session.once('close', () => {
      acknowledgeChannelClose(client, session);
      void sshSession.end().then(() => this.sessions.delete(sshSession));
    });
  }

  private async endSessions(message?: string, logReason?: string): Promise<void> {
    await Promise.all([...this.sessions].map((session) => session.end(message, logReason)));
  }

  private async closeIfStale(): Promise<void> {
    const { client, socket, context } = this;
    if (client && socket.writable && !this.isDisconnecting) {
      const { bytesRead } = socket;
      sendPing(client);
      await waitAtMost(
        context.clock,
        PING_TIMEOUT_MS,
        new Promise((resolve) => socket.once('data', resolve)),
      );
      if (socket.bytesRead > bytesRead) return;
      this.disconnectClient('the connection stopped responding, and its key has connected again');
    }
    await this.endSessions();
  }

  private getDenialReason({ name, key }: Login): string | undefined {
    const { names } = this.context.store;
    if (names.isBanned(name, key)) return 'you are banned from this server';
    return names.isForgottenSince(name, this.lastForgetId)
      ? 'the host has removed your name and its scores'
      : undefined;
  }

  /** For a client with no game, whose departure would not otherwise be logged. */
  private logDrop(reason: string): void {
    this.context.log(
      `drop ${this.login ? `${this.login.name} from ` : ''}${this.address}: ${reason}`,
    );
  }

  /** Disconnects the client after `timeoutSeconds` with no activity. */
  private scheduleTimeout(timeoutSeconds: number, reasonPrefix: string): void {
    const startMs = this.lastActivityMs;
    const duration =
      timeoutSeconds % 60
        ? formatCount(timeoutSeconds, 'second')
        : formatCount(timeoutSeconds / 60, 'minute');
    this.cancelTimeout?.();
    this.cancelTimeout = this.context.clock.scheduleAt(startMs + timeoutSeconds * 1000, () =>
      startMs === this.lastActivityMs
        ? this.disconnectClient(`${reasonPrefix} ${duration}`)
        : this.scheduleTimeout(timeoutSeconds, reasonPrefix),
    );
  }
}
