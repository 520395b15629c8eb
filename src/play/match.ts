import { Clock } from '../common/clock';
import { CommandLog } from '../game/command-log';
import { Skill } from '../game/modes';
import { getOutcome, Outcome } from '../game/result';
import { getCurrentSpeed } from '../game/rules';
import { startNextRound } from '../game/start';
import { Commands, copyGame, findSnake, Game, Snake } from '../game/state';
import { Controllers, DirectionRequester, requestDirections, SnakeController } from './controller';
import { EndCondition } from './headless';
import { LoopDriver, LoopEvent, runGameLoop } from './loop';
import { PacedMatch, Pacer } from './pacers';
import { Participant } from './participant';
import { Seating } from './seating';
import { TickTimer } from './tick-timer';

const COUNTDOWN_START = 3;
const COUNTDOWN_INTERVAL_MS = 800;
const ROUND_END_DISPLAY_MS = 2500;
const MIN_PLAYBACK_RATE = 1 / 8;
const MAX_PLAYBACK_RATE = 16;

export type MatchState =
  /** For the first key, or for more players. */
  | { readonly kind: 'waiting' }
  | { readonly kind: 'countdown'; readonly remaining: number }
  | { readonly kind: 'running' }
  /** `remaining` is what is left of a countdown. */
  | { readonly kind: 'paused'; readonly remaining: number }
  /** The end of a round is on screen. With `isPaused`, the next round starts paused. */
  | { readonly kind: 'roundEnd'; readonly snapshot: Game; readonly isPaused: boolean }
  | { readonly kind: 'ended'; readonly outcome: Outcome; readonly forfeitedBy?: SnakeController };

export interface MatchOptions {
  /** Several terminals steer, so nothing pauses. */
  readonly isShared?: boolean;
  /** Hidden from `who`, and from spectators who do not know the room's name. */
  readonly isPrivate?: boolean;
  /** The skill of a computer opponent, which adds to the cost of a step. */
  readonly opponentSkill?: Skill;
  /** The highest speed, in steps a second, to which the owner may accelerate playback. */
  readonly maxSpeed?: number;
  readonly endCondition?: EndCondition;
  /** Receives the commands of each complete step. */
  readonly commandLog?: CommandLog;
  readonly onStep?: () => void;
  readonly onPause?: () => void;
}

/** Chosen once for each kind of match, in `create-match.ts`. */
export interface MatchBehavior {
  readonly pacer: Pacer;
  readonly seating: Seating;
  readonly roundStart: 'key' | 'countdown' | 'immediate';
  /** How long the end of a round stays on screen. The default is `ROUND_END_DISPLAY_MS`. */
  readonly roundEndMs?: number;
}

/** One game in real time. It runs from its first participant's arrival until it ends. */
export class Match implements LoopDriver, PacedMatch {
  private currentState: MatchState = { kind: 'waiting' };
  private members: readonly Participant[] = [];
  private rate = 1;
  private readonly timer: TickTimer;
  private loop?: Generator<void, Outcome>;
  private isWakeQueued = false;
  /** One tick for each resumption of the loop, so that a fast game cannot starve the event loop. */
  private canTick = false;
  /** False while an asynchronous controller has no direction for the next step. */
  private areControllersReady = true;
  private readonly requester: DirectionRequester = {
    onReady: () => this.wake(),
    isPaused: () => this.isPaused && !this.behavior.pacer.isStepDue(this),
  };

  constructor(
    readonly game: Game,
    clock: Clock,
    private readonly behavior: MatchBehavior,
    readonly options: MatchOptions,
  ) {
    this.timer = new TickTimer(clock, this.resumeLoop);
  }

  get state(): MatchState {
    return this.currentState;
  }

  get outcome(): Outcome | undefined {
    return this.currentState.kind === 'ended' ? this.currentState.outcome : undefined;
  }

  /** Whether the clock is running towards the next step. */
  get isInMotion(): boolean {
    return this.currentState.kind === 'running' || this.currentState.kind === 'countdown';
  }

  /** The game to display, without prediction. */
  get displayedGame(): Game {
    return this.currentState.kind === 'roundEnd' ? this.currentState.snapshot : this.game;
  }

  get participants(): readonly Participant[] {
    return this.members;
  }

  get seating(): Seating {
    return this.behavior.seating;
  }

  get controllers(): Controllers {
    return this.seating.controllers;
  }

  get playerCount(): number {
    return this.members.reduce((count, { controllers }) => count + controllers.length, 0);
  }

  get spectatorCount(): number {
    return this.members.filter(
      (member) => member.controllers.length === 0 && !this.seating.isOwner(member),
    ).length;
  }

  get playbackRate(): number {
    return this.rate;
  }

  findSnake(controller?: SnakeController): Snake | undefined {
    return controller && findSnake(this.game, this.controllers.indexOf(controller));
  }

  getOutcomeFor(controller: SnakeController): Outcome | undefined {
    const { state } = this;
    if (state.kind === 'ended' && state.forfeitedBy)
      return controller === state.forfeitedBy ? 'lost' : 'won';
    return getOutcome(this.game, this.controllers.indexOf(controller));
  }

  getPredictedStepCount(participant: Participant): number {
    const isLive = this.state.kind !== 'roundEnd' && this.state.kind !== 'ended';
    return isLive ? this.behavior.pacer.getPredictedStepCount(this, participant) : 0;
  }

  add(participant: Participant): void {
    this.members = [...this.members, participant];
    participant.keyboard.setKeyHandler(() => {
      participant.invalidate();
      this.wake();
    });
    if (this.seating.add(participant, this.members)) this.startRound();
    if (this.loop) return this.redraw();
    if (this.behavior.pacer.getLeader(this)) participant.latency.onResponse = this.handleResponse;
    this.end(this.options.endCondition?.(this.game));
    this.loop = runGameLoop(this.game, this);
    this.resumeLoop();
  }

  remove(participant: Participant): void {
    if (!this.members.includes(participant)) return;
    this.members = this.members.filter((member) => member !== participant);
    if (this.outcome) return;
    const [controller] = participant.controllers;
    const endReason = this.seating.remove(participant, this.members);
    if (endReason) this.end('quit', endReason === 'forfeit' ? controller : undefined);
    for (const member of this.members)
      if (controller && member.followed === controller) member.leave('ended');
    this.redraw();
  }

  startRound(): void {
    const { roundStart } = this.behavior;
    const remaining = roundStart === 'countdown' ? COUNTDOWN_START : 0;
    for (const controller of this.controllers) controller?.turns?.clear();
    if (roundStart === 'key') this.setState({ kind: 'waiting' });
    else if (this.isPaused) this.setState({ kind: 'paused', remaining });
    else this.run(remaining);
  }

  get isPaused(): boolean {
    const { state } = this;
    return state.kind === 'paused' || (state.kind === 'roundEnd' && state.isPaused);
  }

  /** Starts or resumes play, with a whole interval before the next step. */
  resume(): void {
    const { state } = this;
    if (state.kind === 'roundEnd') this.currentState = { ...state, isPaused: false };
    else if (state.kind !== 'ended') this.run('remaining' in state ? state.remaining : 0);
  }

  pause(): void {
    const { state } = this;
    if (state.kind === 'roundEnd') this.currentState = { ...state, isPaused: true };
    if (!this.isInMotion) return;
    this.setState({ kind: 'paused', remaining: 'remaining' in state ? state.remaining : 0 });
    this.options.onPause?.();
  }

  /** Pauses after one more step. */
  stepOnce(): void {
    this.pause();
    if (this.state.kind === 'paused') this.behavior.pacer.handleTick(this, this.intervalMs);
  }

  scalePlaybackRate(factor: number): void {
    const rate = Math.min(MAX_PLAYBACK_RATE, Math.max(MIN_PLAYBACK_RATE, this.rate * factor));
    if (rate * this.game.setup.speed <= (this.options.maxSpeed ?? Infinity)) this.rate = rate;
    if (this.isInMotion) this.resume();
  }

  redraw(): void {
    for (const member of this.members) member.invalidate();
    this.wake();
  }

  getStaleViews(): Participant[] {
    return this.members.filter(isStale);
  }

  /** A key can cause a redraw, but only the clock moves a snake. */
  poll(): LoopEvent {
    const { pacer } = this.behavior;
    const { outcome } = this;
    if (outcome) return this.members.some(isStale) ? 'redraw' : outcome;
    this.areControllersReady = requestDirections(this.game, this.controllers, this.requester);
    // Keys and steps are handled in the order in which the player saw them.
    for (const member of this.members) {
      while (!this.isStepDue() && this.members.includes(member) && member.peekKey())
        member.handleNextKey();
    }
    if (this.outcome) return 'redraw';
    const leader = pacer.getLeader(this);
    if (leader && this.isInMotion && leader.latency.isStalled) {
      leader.ignoreEarlierKeys();
      this.pause();
    }
    // The pending byte may be Esc, and then the game must be saved as it is on screen.
    if (leader?.keyboard.isEscapePending) return this.members.some(isStale) ? 'redraw' : 'idle';
    if (this.canTick && !this.isTickDeferred && this.timer.isDue()) this.handleTick();
    if (this.isStepDue()) {
      return pacer.takeStep(this, this.timer)
        ? this.seating.collectCommands(this.game, this.members)
        : 'redraw';
    }
    if (this.outcome || this.members.some(isStale)) return 'redraw';
    this.scheduleTick();
    return 'idle';
  }

  finishStep(commands: Commands): void {
    const { game, options } = this;
    this.seating.finishStep?.();
    if (game.roundOutcome && !getOutcome(game)) {
      this.setState({ kind: 'roundEnd', snapshot: copyGame(game), isPaused: this.isPaused });
      this.timer.start((this.behavior.roundEndMs ?? ROUND_END_DISPLAY_MS) / this.rate);
      startNextRound(game);
    }
    options.commandLog?.append(commands);
    this.end(getOutcome(game) ?? options.endCondition?.(game));
    // The leader's predicted frame has shown this step already, unless food was eaten.
    const leader =
      game.lastFoodStep === game.steps ? undefined : this.behavior.pacer.getLeader(this);
    for (const member of this.members) if (member !== leader) member.invalidate();
    options.onStep?.();
  }

  private get intervalMs(): number {
    return 1000 / (getCurrentSpeed(this.game) * this.rate);
  }

  /** The game slows down for a late controller, whose `onReady` resumes the loop. */
  private get isTickDeferred(): boolean {
    return !this.areControllersReady && this.currentState.kind === 'running';
  }

  private isStepDue(): boolean {
    return this.areControllersReady && this.behavior.pacer.isStepDue(this);
  }

  private scheduleTick(): void {
    if (!this.isTickDeferred) this.timer.schedule();
  }

  /** Stops the clock, drops pending steps and redraws. */
  private setState(state: MatchState): void {
    this.currentState = state;
    this.timer.stop();
    this.behavior.pacer.clearSteps();
    this.redraw();
  }

  private run(remaining: number): void {
    this.setState(remaining > 0 ? { kind: 'countdown', remaining } : { kind: 'running' });
    this.timer.start(remaining > 0 ? COUNTDOWN_INTERVAL_MS : this.intervalMs);
  }

  private end(outcome?: Outcome, forfeitedBy?: SnakeController): void {
    if (outcome) this.setState({ kind: 'ended', outcome, forfeitedBy });
  }

  private handleTick(): void {
    const { state } = this;
    this.canTick = false;
    if (state.kind === 'roundEnd') return this.startRound();
    if (state.kind === 'countdown') return this.run(state.remaining - 1);
    this.timer.advance(this.intervalMs);
    this.behavior.pacer.handleTick(this, this.intervalMs);
  }

  private readonly handleResponse = (): void => {
    if (this.behavior.pacer.getPredictedStepCount(this, this.members[0]) > 0) this.wake();
  };

  /** Resumes the loop after the current input, so that a burst of keys costs one frame. */
  private wake(): void {
    if (this.isWakeQueued) return;
    this.isWakeQueued = true;
    queueMicrotask(this.resumeLoop);
  }

  private readonly resumeLoop = (): void => {
    this.isWakeQueued = false;
    this.canTick = true;
    try {
      if (!this.loop?.next().done) return;
      for (const member of this.members) member.leave('ended');
    } catch (error) {
      this.end('quit');
      for (const member of this.members) member.fail(error);
    }
    this.scheduleTick();
  };
}

function isStale(participant: Participant): boolean {
  return participant.isStale;
}
