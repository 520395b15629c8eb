import { DIRECTIONS } from './direction';
import { Command, Commands } from './state';

/** More than nine hours at the maximum speed. */
export const MAX_LOGGED_STEPS = 2_000_000;

const COMMANDS_BY_CODE: Commands = [undefined, ...DIRECTIONS, 'join', 'leave'];

/** The commands of a whole game, stored as one byte per snake per step. */
export class CommandLog {
  private readonly buffers: Uint8Array[] = [];
  /** Number of steps appended. Beyond `MAX_LOGGED_STEPS`, steps are counted but not stored. */
  steps = 0;

  append(commands: Commands): void {
    const step = this.steps++;
    if (step < MAX_LOGGED_STEPS)
      commands.forEach((command, id) => this.write(id, command, step, step + 1));
  }

  /** Stores `command` for snake `id` in [`startStep`, `endStep`). Does not update `steps`. */
  write(id: number, command: Command | undefined, startStep: number, endStep: number): void {
    const oldBuffer = this.buffers[id] ?? [];
    if (endStep > oldBuffer.length)
      (this.buffers[id] = new Uint8Array(2 * endStep + 256)).set(oldBuffer);
    const code = COMMANDS_BY_CODE.indexOf(command);
    for (let step = startStep; step < endStep; step++) this.buffers[id][step] = code;
  }

  getCommand(step: number, id: number): Command | undefined {
    return COMMANDS_BY_CODE[this.buffers[id]?.[step]];
  }
}
