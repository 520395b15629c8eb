import { addAbortListener } from 'node:events';
import { Socket } from 'node:net';
import { ServerChannel, Session } from 'ssh2';
import { UsageError } from '../common/errors';
import { escapeControlCodes } from '../common/printable';
import { Work } from '../common/scheduler';
import { QuitError } from '../keyboard/keyboard';
import { ExitMessages } from '../session/exit-messages';
import { runSession } from '../session/session';
import { formatPlayerName } from '../store/score';
import { DISPLAY_VARIABLES, getTerminalError } from '../terminal/capabilities';
import { WindowSize } from '../terminal/diff-renderer';
import { Terminal } from '../terminal/terminal';
import { Login } from './authenticator';
import { Reply, ServerContext } from './context';
import { resolvePublicAddress } from './public-address';
import { RemotePlayer } from './remote-player';

/** A report is produced and written in batches of about this many characters. */
const PRINT_BATCH_LENGTH = 16 * 1024;

/** What an SSH session needs of its connection. */
export interface ParentConnection {
  readonly socket: Socket;
  readonly address?: string;
  /** Whether any session of the connection holds a game. */
  readonly isPlaying: boolean;
  readonly allowsKey: () => boolean;
  readonly resetIdleTimeout: () => void;
  createPlayer(login: Login): RemotePlayer;
  closeStaleConnections(): Promise<void>;
}

/** One SSH session: a game, or a printed report. */
export class SshSession {
  isPlaying = false;
  private readonly env: Record<string, string> = {};
  private readonly abortController = new AbortController();
  private windowSize?: WindowSize;
  private terminal?: Terminal;
  private running?: Promise<void>;
  private endMessage?: string;
  private logReason?: string;

  constructor(
    session: Session,
    private readonly login: Login,
    private readonly connection: ParentConnection,
    private readonly context: ServerContext,
  ) {
    // `accept` is undefined when the client wants no reply.
    session.on('pty', (accept, _reject, pty: { cols: number; rows: number; term?: string }) => {
      this.env.TERM = pty.term ?? '';
      this.windowSize = { columns: pty.cols, rows: pty.rows };
      accept?.();
    });
    session.on('env', (accept, _reject, { key, val }) => {
      if (DISPLAY_VARIABLES.includes(key)) this.env[key] = val;
      accept?.();
    });
    session.on('window-change', (accept, _reject, { cols, rows }) => {
      this.windowSize &&= { columns: cols, rows };
      if (this.windowSize) this.terminal?.resize(this.windowSize);
      accept?.();
    });
    session.on('shell', (accept) => this.start(accept(), ''));
    session.on('exec', (accept, _reject, { command }) => this.start(accept(), command));
  }

  get isEnding(): boolean {
    return this.abortController.signal.aborted;
  }

  /** Resolves when any game is saved. `message` is for the player, and `logReason` for the log. */
  async end(message?: string, logReason = message ?? 'connection closed'): Promise<void> {
    this.endMessage ??= message;
    if (!this.terminal?.isClosed) this.logReason ??= logReason;
    this.terminal?.close();
    this.abortController.abort(new QuitError());
    await this.running;
  }

  /** `channel` is undefined for a second command in one session. */
  private start(channel: ServerChannel | undefined, command: string): void {
    if (!channel) return;
    channel.on('error', () => void this.end());
    this.running = this.run(channel, command);
  }

  private async run(channel: ServerChannel, command: string): Promise<void> {
    let errorReply: Reply | undefined;
    let exitStatus = 0;
    try {
      await this.waitForTurn();
      if (!this.isEnding) {
        const reply = this.validateReply(this.context.interpretCommand(command, this.env));
        exitStatus = await this.executeReply(channel, reply);
      }
    } catch (error) {
      errorReply = this.handleError(error);
    }
    errorReply ??= this.endMessage ? createErrorReply(this.endMessage) : undefined;
    channel.exit(errorReply ? await this.executeReply(channel, errorReply) : exitStatus);
    channel.end();
  }

  private handleError(error: unknown): Reply | undefined {
    if (error instanceof QuitError) return undefined;
    if (error instanceof UsageError)
      return createErrorReply(escapeControlCodes(error.message), error.exitStatus);
    this.context.log(`fault: ${this.login.name}: ${String(error)}`);
    return createErrorReply('something went wrong on the server');
  }

  private validateReply(reply: Reply): Reply {
    if (reply.kind !== 'play') return reply;
    if (!this.windowSize)
      return createErrorReply('a game needs a terminal: add -t to your ssh command');
    if (this.connection.isPlaying)
      return createErrorReply('one connection can hold only one game at a time');
    const terminalError = getTerminalError(this.env);
    return terminalError ? createErrorReply(terminalError) : reply;
  }

  /** Resolves to the exit status. */
  private async executeReply(channel: ServerChannel, reply: Reply): Promise<number> {
    switch (reply.kind) {
      case 'play':
        await this.play(channel, reply);
        return 0;
      case 'print':
        await this.print(channel, reply.chunks);
        return 0;
      case 'error':
        // A terminal has one stream, on which the message must follow the restored screen.
        (this.windowSize ? channel : channel.stderr).write(this.convertLineEnds(reply.message));
        return reply.exitStatus;
    }
  }

  private readonly waitForTurn = (): Promise<void> =>
    this.context.scheduler.waitForTurn(this.connection);

  private readonly runInBackground = <Result>(
    work: Work<Result>,
    signal = this.abortController.signal,
  ): Promise<Result> => this.context.scheduler.run(this.connection, work, signal);

  private async play(
    channel: ServerChannel,
    { scene, capabilities, customKeys }: Reply & { kind: 'play' },
  ): Promise<void> {
    const { connection, login, runInBackground, waitForTurn } = this;
    const { socket, address, allowsKey } = connection;
    const { clock, store, lobby, log } = this.context;
    this.isPlaying = true;
    await connection.closeStaleConnections();
    if (this.isEnding || !this.windowSize) return;

    const player = connection.createPlayer(login);
    const io = {
      input: channel,
      output: channel,
      socket,
      allowsKey,
      clock,
      isNetworked: true,
    };
    const terminal = (this.terminal = new Terminal(io, capabilities, this.windowSize));
    const exitMessages = new ExitMessages();
    channel.on('end', () => void this.end());
    const subject = `${formatPlayerName(player.getIdentity())} from ${address}`;
    log(`join ${subject}${login.key ? ` with key ${login.key}` : ''}`);
    try {
      terminal.enterGameMode();
      await runSession(
        {
          terminal,
          clock,
          customKeys,
          store,
          lobby,
          player,
          exitMessages,
          runInBackground,
          waitForTurn,
          getPublicAddress: () => resolvePublicAddress(this.context.addressSettings, socket),
          resetIdleTimeout: connection.resetIdleTimeout,
        },
        scene,
      );
      this.logReason ??= 'quit';
    } catch (error) {
      // The quoted text may be the name of a private room.
      if (error instanceof UsageError) this.logReason ??= error.message.replace(/".*"/, '"..."');
      throw error;
    } finally {
      terminal.close();
      await Promise.all([terminal.drainPendingResponses(), exitMessages.getPendingWrites()]);
      this.isPlaying = false;
      const warnings = [...exitMessages.warnings, ...exitMessages.saveErrors];
      log([`leave ${subject}`, this.logReason ?? 'fault', ...warnings].join(': '));
      for (const line of [
        ...exitMessages.listShareLines(),
        ...exitMessages.takeNotices(),
        player.exitMessage,
        ...warnings,
      ]) {
        if (line) channel.write(`${escapeControlCodes(line)}\r\n`);
      }
    }
  }

  /** Produces a batch only after the previous one has left the socket, so memory stays bounded. */
  private async print(channel: ServerChannel, chunks: Iterable<string>): Promise<void> {
    const iterator = chunks[Symbol.iterator]();
    for (let batch; (batch = await this.runInBackground(readBatch(iterator)));) {
      const written = Promise.withResolvers<unknown>();
      using _listener = addAbortListener(this.abortController.signal, written.resolve);
      channel.write(this.convertLineEnds(batch), () =>
        this.connection.socket.write('', written.resolve),
      );
      await written.promise;
    }
  }

  /** No terminal driver stands between the server and a client's raw terminal. */
  private convertLineEnds(text: string): string {
    return this.windowSize ? text.replaceAll('\n', '\r\n') : text;
  }
}

/** Returns an empty string when `chunks` is exhausted. */
function* readBatch(chunks: Iterator<string>): Work<string> {
  let batch = '';
  while (batch.length < PRINT_BATCH_LENGTH) {
    const chunk = chunks.next();
    if (chunk.done) break;
    batch += chunk.value;
    yield;
  }
  return batch;
}

function createErrorReply(reason: string, exitStatus = 1): Reply {
  return { kind: 'error', message: `snake-tui: ${reason}\n`, exitStatus };
}
