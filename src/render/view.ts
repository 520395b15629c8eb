import { Direction } from '../game/direction';
import { Game, Snake } from '../game/state';
import { Screen } from '../screen/screen';
import { SnakeStyle } from './theme';

/** Returns the recorded game at the same step and level as `state`, to draw beneath it. */
export type Ghost = (state: Game) => Game | undefined;

/** The game loop's render target. */
export interface View {
  readonly screen: Screen;
  /** How many of the screen's rows the terminal shows: 23, 24 or 25. */
  readonly rowCount: number;
  readonly ghost?: Ghost;
  /** Returns the state to draw, which may be predicted ahead of `game`. */
  getRenderState(game: Game): Game;
  getSnakeStyle(id: number): SnakeStyle;
  /** Returns where the head's arrow points, which includes a queued turn. */
  getHeadDirection(state: Game, snake: Snake): Direction;
  /** Draws the HUD over the board, and sends the frame to the terminal. */
  present(state: Game): void;
}
