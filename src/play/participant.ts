import { Keyboard } from '../keyboard/keyboard';
import { Key } from '../keyboard/keys';
import { LatencyTracker } from '../keyboard/latency-tracker';
import { View } from '../render/view';
import { SnakeController } from './controller';
import { PredictionWindow } from './prediction';

/** Why a client is no longer in a match: Esc, R, or the match has no more to show. */
export type ExitReason = 'left' | 'restart' | 'ended';

/** What a match needs of one terminal. `MatchClient` implements it. */
export interface Participant extends View {
  /** One, two for a duel on one keyboard, or none for a spectator. */
  readonly controllers: readonly SnakeController[];
  /** The player that a spectator follows. */
  readonly followed?: SnakeController;
  readonly keyboard: Keyboard;
  readonly latency: LatencyTracker;
  readonly prediction: PredictionWindow;
  readonly isStale: boolean;
  /** Requests a new frame. */
  invalidate(): void;
  /** INT 16h, AH=01h. */
  peekKey(): Key | undefined;
  /** INT 16h, AH=00h: takes the key that `peekKey` returned, and acts on it. */
  handleNextKey(): void;
  /** Drops keys that were pressed on any frame sent so far. */
  ignoreEarlierKeys(): void;
  leave(reason: ExitReason): void;
  /** Removes only this participant, whose scene receives `error`. */
  fail(error: unknown): void;
}
