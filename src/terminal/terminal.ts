import { Readable, Writable } from 'node:stream';
import { Clock } from '../common/clock';
import { LatencyTracker } from '../keyboard/latency-tracker';
import { Keyboard } from '../keyboard/keyboard';
import { CTRL_C, UNSEEN_FRAME, Key } from '../keyboard/keys';
import { FrameKind, ROW_COUNT, Screen } from '../screen/screen';
import { canDrawHalfBlocks, Capabilities } from './capabilities';
import { CursorReport, InputDecoder, Input } from './input-decoder';
import { isLargeEnough, DiffRenderer, MIN_WINDOW_SIZE, WindowSize } from './diff-renderer';
import { isExitKey, KeyQueue } from './key-queue';
import {
  areGlyphsWide,
  ENTER_GAME_MODE,
  QUERY_SEQUENCES,
  RESTORE_TERMINAL,
  WIDTH_PROBE,
} from './sequences';
import { Timeout } from './timeout';

export interface TerminalIo {
  readonly input: Readable;
  readonly output: Writable;
  readonly clock: Clock;
  /** The terminal is on another machine. */
  readonly isNetworked?: boolean;
  /** The stream beneath `output`, whose backlog `output.writableLength` does not include. */
  readonly socket?: Writable;
  /** A rate limiter, called once for each key. */
  readonly allowsKey?: () => boolean;
  /** Called on Ctrl-Z, after the game has been interrupted. */
  readonly suspend?: () => void;
}

const CTRL_L = '\x0c';
const CTRL_Z = '\x1a';
/** Dragging a window reports many sizes. Repaints are at least this far apart. */
const REPAINT_DELAY_MS = 40;
/** Output that stays buffered for this long counts as stalled. */
const OUTPUT_STALL_MS = 50;
/** While a game waits for a key, the interval between the queries that detect a stalled link. */
const HEARTBEAT_INTERVAL_MS = 1000;
const DEFAULT_WINDOW_SIZE: WindowSize = { columns: 80, rows: 24 };

/** Connects a `Screen` and a `Keyboard` to any pair of streams. */
export class Terminal {
  readonly screen = new Screen();
  readonly keyboard = new Keyboard();
  readonly latency: LatencyTracker;
  isClosed = false;
  private readonly decoder: InputDecoder;
  private readonly keyQueue: KeyQueue;
  private readonly repaintTimeout: Timeout;
  private readonly stallTimeout: Timeout;
  private readonly heartbeatTimeout: Timeout;
  private size: WindowSize;
  /** Undefined outside game mode. */
  private renderer?: DiffRenderer;
  private frameKind: FrameKind = 'step';
  private isOutputStalled = false;
  private isProbingWidth = false;
  private onResponsesDrained?: () => void;

  constructor(
    private readonly io: TerminalIo,
    private capabilities: Capabilities,
    size: WindowSize,
  ) {
    const { clock } = io;
    this.size = resolveWindowSize(size);
    this.latency = new LatencyTracker(() => clock.now(), io.isNetworked ?? false);
    this.decoder = new InputDecoder(clock, (input) => {
      this.handleInput(input);
      // A lone Esc is decoded by a timeout, outside `handleData`.
      this.updateEscapePending();
    });
    this.keyQueue = new KeyQueue(this.keyboard, this.latency, clock);
    this.repaintTimeout = new Timeout(clock, () => this.repaint());
    this.stallTimeout = new Timeout(clock, () => {
      this.isOutputStalled = true;
      this.keyboard.interrupt();
    });
    this.heartbeatTimeout = new Timeout(clock, () => this.sendHeartbeat());
    io.input.on('data', this.handleData);
  }

  /** The number of screen rows that are visible. */
  get rowCount(): number {
    return Math.max(MIN_WINDOW_SIZE.rows, Math.min(ROW_COUNT, this.size.rows));
  }

  get hasHalfBlocks(): boolean {
    return canDrawHalfBlocks(this.capabilities);
  }

  enterGameMode(): void {
    this.io.output.write(ENTER_GAME_MODE);
    this.renderer = new DiffRenderer(this.capabilities, this.size);
    if (!isLargeEnough(this.size)) this.keyboard.interrupt();
  }

  /** Undoes `enterGameMode`. Idempotent. */
  restoreTerminal(): void {
    if (this.renderer) this.io.output.write(RESTORE_TERMINAL);
    this.renderer = undefined;
  }

  /** Restores the terminal permanently, and closes the keyboard so that the scenes unwind. */
  close(): void {
    this.isClosed = true;
    this.restoreTerminal();
    this.keyQueue.cancelTimers();
    this.repaintTimeout.cancel();
    this.stallTimeout.cancel();
    this.heartbeatTimeout.cancel();
    this.keyboard.closeInput();
  }

  /** After `restoreTerminal`, reads input until every query has its response, or a timeout. */
  async drainPendingResponses(): Promise<void> {
    const { input, socket, clock } = this.io;
    if (this.latency.hasPendingQuery && input.readable && !socket?.destroyed) {
      const { promise, resolve } = Promise.withResolvers<void>();
      using cleanup = new DisposableStack();
      cleanup.defer(clock.scheduleAt(this.latency.drainDeadlineMs, resolve));
      cleanup.adopt(input.once('end', resolve), () => input.off('end', resolve));
      this.onResponsesDrained = resolve;
      await promise;
    }
    if (this.isClosed) input.off('data', this.handleData);
    this.decoder.reset();
    this.updateEscapePending();
  }

  resize(size: WindowSize): void {
    this.size = resolveWindowSize(size);
    this.keyboard.interrupt();
    this.repaintTimeout.start(REPAINT_DELAY_MS);
  }

  /** Sends what has changed, in one write. While output is buffered, frames are skipped. */
  readonly present = (kind: FrameKind): void => {
    this.frameKind = kind;
    this.keyQueue.marksDelayedKeys = kind === 'waiting';
    if (!this.renderer || this.repaintTimeout.isPending) return;
    const { output, socket } = this.io;
    if (output.writableLength > 0) return this.presentWhenDrained(output);
    if (socket && socket.writableLength > 0) return this.presentWhenDrained(socket);
    let text = this.latency.sentFrame === 0 ? this.startProbe() : '';
    text += this.renderer.renderFrame(this.screen.memory);
    if (kind === 'page') {
      // Braille displays and screen magnifiers follow the cursor.
      const { row, column } = this.screen.getCursor();
      text += this.renderer.moveCursor(row, column);
    }
    this.writeFrame(text);
    this.scheduleHeartbeat();
  };

  private get needsHeartbeat(): boolean {
    return (
      this.frameKind === 'waiting' && this.renderer !== undefined && this.latency.canDetectStall
    );
  }

  /** Keeps at most one heartbeat pending: its response schedules the next. */
  private scheduleHeartbeat(): void {
    if (this.needsHeartbeat && !this.latency.hasPendingQuery)
      this.heartbeatTimeout.start(HEARTBEAT_INTERVAL_MS);
  }

  /** Sends a frame that holds only a query. */
  private sendHeartbeat(): void {
    if (!this.needsHeartbeat) return;
    this.latency.requestQuery();
    this.writeFrame('');
  }

  /** Counts a frame, and writes `text` followed by the frame's queries. */
  private writeFrame(text: string): void {
    const { output, socket } = this.io;
    for (const query of this.latency.recordFrame()) text += QUERY_SEQUENCES[query];
    if (!text) return;
    // ssh2 writes a packet in three parts, and each would be a separate TCP segment.
    socket?.cork();
    output.write(text);
    socket?.uncork();
  }

  /** Returns a query that tests for cursor reports and, with Unicode, measures glyph widths. */
  private startProbe(): string {
    this.isProbingWidth = this.capabilities.unicode;
    return this.isProbingWidth ? WIDTH_PROBE : QUERY_SEQUENCES.cursor;
  }

  private finishProbe({ row, column }: CursorReport): void {
    if (this.isProbingWidth && areGlyphsWide(row, column)) {
      this.capabilities = { ...this.capabilities, unicode: false };
      this.repaintTimeout.start(REPAINT_DELAY_MS);
    }
    this.isProbingWidth = false;
  }

  private presentWhenDrained(stream: Writable): void {
    if (this.stallTimeout.isPending || this.isOutputStalled) return;
    this.stallTimeout.start(OUTPUT_STALL_MS);
    // 'drain' needs a far larger backlog. An empty write completes when the current one has.
    stream.write('', () => {
      this.stallTimeout.cancel();
      this.isOutputStalled = false;
      this.present(this.frameKind);
    });
  }

  private repaint(): void {
    this.renderer &&= new DiffRenderer(this.capabilities, this.size);
    this.present(this.frameKind);
  }

  private readonly handleData = (bytes: Buffer): void => {
    // Checked before decoding, so that no incomplete sequence or paste can consume it.
    if (bytes.includes(CTRL_C.charCodeAt(0))) this.close();
    this.decoder.write(bytes);
    this.updateEscapePending();
  };

  /** A solo match takes no step while `keyboard.isEscapePending` is set. */
  private updateEscapePending(): void {
    const { keyboard, decoder } = this;
    if (keyboard.isEscapePending === decoder.isEscapePending) return;
    keyboard.isEscapePending = decoder.isEscapePending;
    if (!keyboard.isEscapePending) keyboard.notifyHandler();
  }

  private handleInput(input: Input): void {
    if (input === 'focus lost') {
      if (this.io.allowsKey?.() !== false) this.keyboard.interrupt();
    } else if (input === 'status' || 'row' in input) {
      this.handleResponse(input);
    } else if (input.character === CTRL_C) {
      this.close();
    } else if (this.renderer) {
      if (this.io.allowsKey?.() !== false) this.handleKey(input);
      else if (isExitKey(input)) this.handleKey({ ...input, frame: UNSEEN_FRAME });
    }
  }

  private handleResponse(response: CursorReport | 'status'): void {
    const isOverdue = this.latency.isStalled;
    this.keyQueue.releaseHeldKeys();
    if (response !== 'status') this.finishProbe(response);
    this.latency.handleResponse(response === 'status' ? response : 'cursor');
    if (isOverdue && this.needsHeartbeat) {
      // More delayed keys may follow this response, but none can follow that of a new query.
      this.sendHeartbeat();
      this.keyQueue.firstSeenFrame = this.latency.sentFrame;
    }
    this.scheduleHeartbeat();
    if (!this.latency.hasPendingQuery) this.onResponsesDrained?.();
  }

  private handleKey(key: Key): void {
    if (key.character === CTRL_L) return this.repaintTimeout.start(REPAINT_DELAY_MS);
    if (key.character === CTRL_Z) {
      this.keyboard.interrupt();
      return this.io.suspend?.();
    }
    const isScreenVisible = isLargeEnough(this.size) && !this.isOutputStalled;
    this.keyQueue.pushKey(isScreenVisible ? key : { ...key, frame: UNSEEN_FRAME });
  }
}

/** Replaces the 0x0 that a pseudo-terminal reports if its size was never set. */
function resolveWindowSize({ columns, rows }: WindowSize): WindowSize {
  return {
    columns: columns || DEFAULT_WINDOW_SIZE.columns,
    rows: rows || DEFAULT_WINDOW_SIZE.rows,
  };
}
