import { once } from 'node:events';
import { AddressInfo, createServer, Socket } from 'node:net';
import { Server } from 'ssh2';
import { hasErrorCode, getErrorMessage } from '../common/errors';
import { scheduleAfter } from '../common/clock';
import { getAddressKey, formatAddress } from './address';
import { Connection } from './connection';
import { ServerContext } from './context';
import { rejectConnection } from './raw-ssh';
import { DEFAULT_LIMITS } from './limits';
import { StorageQuotas } from './storage-quota';

/** How often bans are checked, while anyone is connected. */
const MODERATION_POLL_INTERVAL_MS = 1000;

/** Listens, counts the connections, and hands each that it admits to ssh2. */
export class GameServer {
  private readonly listener = createServer({ noDelay: true }, (socket) =>
    this.acceptSocket(socket),
  );
  /** By address and port, which is all that ssh2 exposes of a connection's socket. */
  private readonly connections = new Map<string, Connection>();
  private readonly connectionCountByAddress = new Map<string, number>();
  private readonly storageQuotas: StorageQuotas;
  private readonly ssh: Server;
  private cancelModerationPoll?: () => void;

  constructor(
    hostKey: string,
    private readonly context: ServerContext,
  ) {
    this.storageQuotas = new StorageQuotas(context.limits.storagePerDay, context.clock.now);
    this.ssh = new Server(
      {
        hostKeys: [hostKey],
        // Keepalives hold NAT mappings open. Only the idle timeout may end a silent connection.
        keepaliveCountMax: Number.MAX_SAFE_INTEGER,
        // Compression and large primes would let a few bytes cost everyone a long computation.
        algorithms: {
          compress: ['none'],
          // @ts-expect-error ssh2 takes patterns here, and its typings do not know
          kex: { remove: [/^diffie-hellman/] },
        },
      },
      (client, { ip, port, header }) =>
        this.connections.get(`${ip} ${port}`)?.attachClient(client, header.versions.software),
    );
  }

  /** Resolves to the port, which the system chooses if asked for 0. */
  async listen(address: string, port: number): Promise<number> {
    try {
      await once(this.listener.listen(port, address), 'listening');
    } catch (error) {
      const reason = hasErrorCode(error, 'EADDRINUSE')
        ? 'the port is in use; choose another with --port'
        : getErrorMessage(error);
      throw new Error(`cannot listen on ${formatAddress(address, port)}: ${reason}`, {
        cause: error,
      });
    }
    this.listener.on('error', (error) => this.context.log(`fault: ${getErrorMessage(error)}`));
    return (this.listener.address() as AddressInfo).port; // a string only for a pipe
  }

  /** Resolves once every score is saved and every terminal has been restored. */
  async stop(): Promise<void> {
    this.listener.close();
    const connections = [...this.connections.values()];
    for (const connection of connections)
      connection.disconnectClient('the server is shutting down', true);
    await Promise.all(connections.map(({ closed }) => closed));
    this.cancelModerationPoll?.();
  }

  private acceptSocket(socket: Socket): void {
    socket.on('error', () => socket.destroy());
    const { remoteAddress: address = '', remotePort } = socket;
    const addressKey = getAddressKey(address);
    const capacityError = this.getCapacityError(addressKey);
    if (capacityError) {
      this.context.log(`drop ${address}: ${capacityError}`);
      return rejectConnection(socket, this.context.clock, capacityError);
    }

    const id = `${address} ${remotePort}`;
    const quotaScale = Math.max(
      1,
      this.context.limits.maxPerAddress / DEFAULT_LIMITS.maxPerAddress,
    );
    const quota = this.storageQuotas.getQuota(addressKey, quotaScale);
    const connection = new Connection(socket, this.context, this.connections, quota);
    this.connections.set(id, connection);
    this.addConnectionCount(addressKey, 1);
    void connection.closed.then(() => {
      if (this.connections.get(id) === connection) this.connections.delete(id);
      this.addConnectionCount(addressKey, -1);
    });
    this.ssh.injectSocket(socket);
    if (!this.cancelModerationPoll) this.pollModeration();
  }

  private getCapacityError(addressKey: string): string | undefined {
    const { maxPlayers, maxPerAddress } = this.context.limits;
    if (this.connections.size >= maxPlayers) {
      return `the server is full (limit ${maxPlayers}); try again later`;
    }
    if ((this.connectionCountByAddress.get(addressKey) ?? 0) < maxPerAddress) return undefined;
    return `too many players from your address (limit ${maxPerAddress})`;
  }

  private addConnectionCount(addressKey: string, change: number): void {
    const total = (this.connectionCountByAddress.get(addressKey) ?? 0) + change;
    if (total > 0) this.connectionCountByAddress.set(addressKey, total);
    else this.connectionCountByAddress.delete(addressKey);
  }

  private readonly pollModeration = (): void => {
    const { clock, store } = this.context;
    this.cancelModerationPoll = undefined;
    if (this.connections.size === 0) return;
    this.cancelModerationPoll = scheduleAfter(
      clock,
      MODERATION_POLL_INTERVAL_MS,
      this.pollModeration,
    );
    const revision = store.names.getModerationRevision();
    for (const connection of this.connections.values()) connection.enforceModeration(revision);
  };
}
