import { Socket } from 'node:net';
import { Connection, Session } from 'ssh2';
import { Clock, scheduleAfter } from '../common/clock';

const SSH_MSG_DISCONNECT = 1;
/** Not `BY_APPLICATION`, whose text some clients drop. */
const NOT_ALLOWED_TO_CONNECT = 1;
/** Time for the last output to be delivered: closing with unread input can discard it. */
const LINGER_MS = 2000;

/** The private part of ssh2 that dispatches, frames and encrypts packets. */
interface Protocol {
  ping(): void;
  channelClose(id: number): void;
  channelSuccess(id: number): void;
  channelFailure(id: number): void;
  _handlers: {
    CHANNEL_REQUEST(
      protocol: Protocol,
      id: number,
      type: string,
      wantsReply: boolean,
      data: unknown,
    ): void;
  };
  _packetRW: {
    write: {
      allocStartKEX: number;
      alloc(length: number, force: true): Buffer;
      finalize(packet: Buffer, force: true): Buffer;
    };
  };
  _cipher: { encrypt(packet: Buffer): void };
}

/** RFC 4253, section 11.1: the one message that every client will print. */
function createDisconnectMessage(reason: string): Buffer {
  const text = Buffer.from(`snake-tui: ${reason}`);
  const header = [
    Buffer.of(SSH_MSG_DISCONNECT),
    encodeUint32(NOT_ALLOWED_TO_CONNECT),
    encodeUint32(text.length),
  ];
  return Buffer.concat([...header, text, encodeUint32(0)]);
}

/** Sends `reason` to a client with no session. ssh2's `end` takes no reason. */
export function sendDisconnect(
  connection: Connection & { _protocol?: Protocol },
  reason: string,
): void {
  if (!connection._protocol) return;
  const {
    _packetRW: { write },
    _cipher: cipher,
  } = connection._protocol;
  const message = createDisconnectMessage(reason);
  const packet = write.alloc(message.length, true);
  packet.set(message, write.allocStartKEX);
  cipher.encrypt(write.finalize(packet, true));
}

/** RFC 4254, section 4: a global request, to which every client must reply. */
export function sendPing(connection: Connection & { _protocol?: Protocol }): void {
  connection._protocol?.ping();
}

/** ssh2's private session state. `_channel` is set once a command has started. */
interface SessionState {
  _channel?: unknown;
  /** Set once the client has sent EOF. */
  _ending?: boolean;
  _chanInfo?: Record<'incoming' | 'outgoing', { id: number; state: string }>;
}

/**
 * RFC 4254, section 5.4: a channel request that wants a reply must get one. ssh2 sends none once a
 * session has a command or has had EOF, so Dropbear's keepalive would time out.
 */
export function replyToChannelRequests(
  connection: Connection & {
    _protocol?: Protocol;
    _chanMgr?: { get(id: number): SessionState | undefined };
  },
): void {
  const handlers = connection._protocol?._handlers;
  if (!handlers) return;
  const handleRequest = handlers.CHANNEL_REQUEST;
  handlers.CHANNEL_REQUEST = (protocol, id, type, wantsReply, data) => {
    const session = connection._chanMgr?.get(id);
    const outgoing =
      session?._channel || session?._ending ? session._chanInfo?.outgoing : undefined;
    handleRequest(protocol, id, type, wantsReply, data);
    // No message may follow our own close.
    if (!wantsReply || !outgoing || outgoing.state === 'closing' || outgoing.state === 'closed')
      return;
    if (type === 'window-change' && !session?._ending) protocol.channelSuccess(outgoing.id);
    else protocol.channelFailure(outgoing.id);
  };
}

/**
 * RFC 4254, section 5.3: a close must be acknowledged. ssh2 does not, for a session with no
 * command, so a client such as `sftp` on a shared connection would wait for ever.
 */
export function acknowledgeChannelClose(
  connection: Connection & { _protocol?: Protocol; _chanMgr?: { remove(id: number): void } },
  { _channel: channel, _chanInfo: endpoints }: Session & SessionState,
): void {
  if (channel || !endpoints) return;
  connection._protocol?.channelClose(endpoints.outgoing.id);
  connection._chanMgr?.remove(endpoints.incoming.id);
}

/** Refuses a connection before any key exchange, in a plain packet: RFC 4253, section 6. */
export function rejectConnection(socket: Socket, clock: Clock, reason: string): void {
  const message = createDisconnectMessage(reason);
  const length = message.length + 1;
  const padding = 8 + (-(length + 4) & 7);
  const packet = [
    encodeUint32(length + padding),
    Buffer.of(padding),
    message,
    Buffer.alloc(padding),
  ];
  socket.write(Buffer.concat([Buffer.from('SSH-2.0-snake_tui\r\n'), ...packet]));
  socket.resume();
  destroyAfterLinger(socket, clock);
}

/** Destroys `socket` unless the peer closes it within `LINGER_MS`. */
export function destroyAfterLinger(socket: Socket, clock: Clock): void {
  if (socket.destroyed) return;
  socket.once(
    'close',
    scheduleAfter(clock, LINGER_MS, () => socket.destroy()),
  );
}

function encodeUint32(value: number): Buffer {
  const bytes = Buffer.alloc(4);
  bytes.writeUInt32BE(value);
  return bytes;
}
