import { Keyboard } from '../keyboard/keyboard';
import { LatencyTracker } from '../keyboard/latency-tracker';
import { FrameKind, Screen } from '../screen/screen';

/** One terminal, as the BIOS layers offer it. `Terminal` implements it. */
export interface Bios {
  readonly screen: Screen;
  readonly keyboard: Keyboard;
  readonly latency: LatencyTracker;
  /** How many of the screen's rows the terminal shows: 23, 24 or 25. */
  readonly rowCount: number;
  readonly hasHalfBlocks: boolean;
  /** Sends the screen to the terminal. */
  present(kind: FrameKind): void;
}
