import { Direction } from '../game/direction';
import { Game, isAlive, Snake } from '../game/state';
import { Keyboard, QuitError } from '../keyboard/keyboard';
import { Key } from '../keyboard/keys';
import { LatencyTracker } from '../keyboard/latency-tracker';
import { getOwnSnakeStyle, getRivalSnakeStyle, SnakeStyle } from '../render/theme';
import { Ghost } from '../render/view';
import { Screen } from '../screen/screen';
import { Bios } from './bios';
import { SnakeController } from './controller';
import { Action, getKeyAction, SteerAction } from './key-bindings';
import { Match } from './match';
import { ExitReason, Participant } from './participant';
import { predictGame, PredictionWindow } from './prediction';

/** In a shared match, the prompt after one Q lasts for this many steps. */
const QUIT_CONFIRM_STEPS = 30;

export interface ClientOptions {
  readonly controllers: readonly SnakeController[];
  readonly followed?: SnakeController;
  /** What a client with no snake is watching, such as "Replay: ada". */
  readonly spectatorLabel?: string;
  /** When R ends the match with `restart`. The default is never. */
  readonly restart?: 'always' | 'paused';
  /** The custom steering keys: up, left, down and right. */
  readonly customKeys?: string;
  /** Draws the status bar, the footer and any overlay over `state`. */
  readonly drawHud: (client: MatchClient, state: Game) => void;
  /** Called for each steering key. */
  readonly onSteer?: () => void;
}

/** One terminal in a match: it turns keys into actions, and decides what the terminal is shown. */
export class MatchClient implements Participant {
  readonly screen: Screen;
  readonly keyboard: Keyboard;
  readonly latency: LatencyTracker;
  readonly prediction: PredictionWindow;
  readonly controllers: readonly SnakeController[];
  readonly followed?: SnakeController;
  readonly customKeys?: string;
  isStale = true;
  ghost?: Ghost;
  private quitConfirmEndStep = 0;
  private firstAcceptedFrame = 0;
  private readonly exit = Promise.withResolvers<ExitReason>();

  constructor(
    private readonly terminal: Bios,
    readonly match: Match,
    readonly options: ClientOptions,
  ) {
    ({ screen: this.screen, keyboard: this.keyboard, latency: this.latency } = terminal);
    ({
      controllers: this.controllers,
      followed: this.followed,
      customKeys: this.customKeys,
    } = options);
    this.prediction = new PredictionWindow(this.latency);
  }

  get rowCount(): number {
    return this.terminal.rowCount;
  }

  /** Whether this terminal steers a snake. */
  get isPlayer(): boolean {
    return this.controllers.length > 0;
  }

  get isOwner(): boolean {
    return this.match.seating.isOwner(this);
  }

  get isAway(): boolean {
    return this.match.seating.isAway?.(this) ?? false;
  }

  get isConfirmingQuit(): boolean {
    return this.match.game.steps < this.quitConfirmEndStep;
  }

  /** The snake that the status bar describes. A spectator of a whole arena has none. */
  get snake(): Snake | undefined {
    const { match } = this;
    const defaultController = match.seating.scoreboard ? undefined : match.controllers[0];
    return match.findSnake(this.controllers[0] ?? this.followed ?? defaultController);
  }

  /** Joins the match. Rejects with `QuitError` if the player quits. */
  join(): Promise<ExitReason> {
    this.match.add(this);
    return this.exit.promise;
  }

  leave(reason: ExitReason): void {
    this.match.remove(this);
    this.exit.resolve(reason);
  }

  fail(error: unknown): void {
    this.exit.reject(error);
    this.match.remove(this);
  }

  invalidate(): void {
    this.isStale = true;
  }

  ignoreEarlierKeys(): void {
    this.firstAcceptedFrame = this.latency.sentFrame;
  }

  peekKey(): Key | undefined {
    try {
      return this.keyboard.keyAvailable();
    } catch (error) {
      this.fail(error);
      return undefined;
    }
  }

  handleNextKey(): void {
    const key = this.keyboard.readAvailableKey();
    const action = getKeyAction(key, this.customKeys);
    const { frame = this.latency.sentFrame } = key;
    this.invalidate();
    if (action === 'leave') return this.leave('left');
    if (action === 'quit') return this.confirmQuit();
    if (frame < this.firstAcceptedFrame) return;
    if (action !== 'break') this.match.seating.handleKey?.(this);
    if (typeof action === 'object') this.steer(action, this.prediction.getShownStep(frame));
    else if (action && this.isOwner) this.handleMatchAction(action);
  }

  getRenderState(game: Game): Game {
    const { match } = this;
    const stepCount = match.getPredictedStepCount(this);
    if (stepCount === 0) return match.displayedGame;
    const predictedControllers = match.controllers.map((controller) =>
      this.controls(controller) ? controller : undefined,
    );
    return predictGame(game, stepCount, predictedControllers);
  }

  getSnakeStyle(id: number): SnakeStyle {
    const { mode } = this.match.game;
    return id === this.snake?.id ? getOwnSnakeStyle(mode) : getRivalSnakeStyle(mode, id);
  }

  /** In a shared match, a rival's queued turn is not shown until it is taken. */
  getHeadDirection(state: Game, snake: Snake): Direction {
    const controller = this.match.controllers[snake.id];
    const isVisible = this.controls(controller) || (this.isOwner && state === this.match.game);
    return controller && isVisible ? controller.getDirection(state, snake) : snake.heading;
  }

  present(state: Game): void {
    const { match } = this;
    this.isStale = false;
    try {
      this.options.drawHud(this, state);
      this.terminal.present(match.isInMotion ? 'step' : 'waiting');
      if (match.options.isShared) this.prediction.recordFrame(state.steps);
    } catch (error) {
      this.fail(error);
    }
  }

  private controls(controller?: SnakeController): boolean {
    return controller !== undefined && this.controllers.includes(controller);
  }

  /** While the player's snake is moving, one Q may be a typing mistake. */
  private confirmQuit(): void {
    const { match } = this;
    const isBetweenSharedRounds = match.options.isShared && match.state.kind === 'roundEnd';
    const needsConfirmation = this.isPlayer && (match.isInMotion || isBetweenSharedRounds);
    if (this.isConfirmingQuit || !needsConfirmation) return this.fail(new QuitError());
    this.quitConfirmEndStep = match.game.steps + QUIT_CONFIRM_STEPS;
    if (this.isOwner) match.pause();
  }

  private steer({ direction, side }: SteerAction, shownStep: number): void {
    const { match, controllers } = this;
    const controller = side === 'left' ? controllers.at(0) : controllers.at(-1);
    const snake = match.findSnake(controller);
    this.quitConfirmEndStep = 0;
    if (match.state.kind === 'roundEnd' || !controller) return;
    this.options.onSteer?.();
    if (snake && isAlive(snake)) controller.turns?.push(match.game, snake, direction, shownStep);
    if (this.isOwner && !match.isInMotion) match.resume();
  }

  private handleMatchAction(action: Action): void {
    const { match } = this;
    const { restart } = this.options;
    if (action === 'restart' && (restart === 'always' || (restart && match.isPaused)))
      return this.leave('restart');
    if (action === 'confirm' && match.state.kind === 'roundEnd') match.startRound();
    if (action === 'pause' && match.isPaused) {
      this.quitConfirmEndStep = 0;
      match.resume();
    } else if (action === 'pause' || action === 'break') {
      match.pause();
    }
    if (this.isPlayer) return;
    if (action === 'step') match.stepOnce();
    if (action === 'faster') match.scalePlaybackRate(2);
    if (action === 'slower') match.scalePlaybackRate(1 / 2);
  }
}
