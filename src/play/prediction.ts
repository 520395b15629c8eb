import { isFatalMove, moveSnakes } from '../game/move';
import { getRemainingRoundSteps } from '../game/rules';
import { copySnake, Game, getCommandDirection, isMoving } from '../game/state';
import { LatencyTracker } from '../keyboard/latency-tracker';
import { collectCommands, Controllers } from './controller';

/** The cap on prediction, so that a client gains little by responding late on purpose. */
const MAX_PREDICTION_MS = 500;
/** Factors on the peak round trip. Their difference is hysteresis. */
const GROW_MARGIN = 1.1;
const SHRINK_MARGIN = 1.3;
const MAX_TRACKED_FRAMES = 64;

/** By cell count. Allocating a typed array for each frame would cost more than the prediction. */
const occupancyBuffers = new Map<number, Uint8Array>();

/**
 * Returns `game` after `stepCount` steps in which only `controllers` turn. No rules are applied,
 * so there are no points and no new food, and a head stops before a crash. If that head is a
 * controller's, `steps` is the step at which it stopped, so that a turn made there still saves it.
 * The prediction ends with the round. The result shares its food with `game`, and is valid only
 * until the next call.
 */
export function predictGame(game: Game, stepCount: number, controllers: Controllers): Game {
  const occupied = occupancyBuffers.getOrInsertComputed(game.occupied.length, createBuffer);
  occupied.set(game.occupied);
  const snakes = game.snakes.map(copySnake);
  const state = { ...game, snakes, occupied };
  let unstoppedSnakes = snakes;
  let ownStopStep = Infinity;
  let gemCount = game.mode.food === 'gem' ? game.food.size : Infinity;
  const endStep = game.steps + Math.min(stepCount, getRemainingRoundSteps(game));
  while (state.steps < endStep && gemCount > 0) {
    const commands = collectCommands(state, controllers);
    for (const snake of unstoppedSnakes) {
      const direction = getCommandDirection(snake, commands[snake.id]);
      if (!isMoving(state, snake) || !isFatalMove(state, snake, direction)) continue;
      unstoppedSnakes = unstoppedSnakes.filter((other) => other !== snake);
      if (controllers[snake.id]) ownStopStep = Math.min(ownStopStep, state.steps);
    }
    state.snakes = unstoppedSnakes;
    moveSnakes(state, commands);
    for (const { body } of unstoppedSnakes) if (state.food.has(body[0])) gemCount--;
  }
  state.snakes = snakes;
  state.steps = Math.min(ownStopStep, state.steps);
  return state;
}

function createBuffer(length: number): Uint8Array {
  return new Uint8Array(length);
}

/**
 * In shared matches the server tick is authoritative, and a client is shown a state predicted one
 * round-trip time ahead. This tracks how far ahead, and which step each frame showed.
 */
export class PredictionWindow {
  stepCount = 0;
  private readonly shownSteps: { frame: number; step: number }[] = [];

  constructor(private readonly latency: LatencyTracker) {}

  /** Moves `stepCount` towards the round-trip time, by at most one. */
  adjust(intervalMs: number): void {
    const peakMs = this.latency.isHighLatency ? this.latency.peakRoundTripMs : 0;
    if (countSteps(peakMs * GROW_MARGIN, intervalMs) > this.stepCount) this.stepCount++;
    else if (countSteps(peakMs * SHRINK_MARGIN, intervalMs) < this.stepCount) this.stepCount--;
  }

  /** Records that the frame just sent shows `step`. */
  recordFrame(step: number): void {
    const { shownSteps } = this;
    if (shownSteps.at(-1)?.step === step) return;
    if (shownSteps.push({ frame: this.latency.sentFrame, step }) > MAX_TRACKED_FRAMES)
      shownSteps.shift();
  }

  getShownStep(frame: number): number {
    return this.shownSteps.findLast((shown) => shown.frame <= frame)?.step ?? 0;
  }
}

function countSteps(durationMs: number, intervalMs: number): number {
  return Math.ceil(Math.min(MAX_PREDICTION_MS, durationMs) / intervalMs);
}
