import { ChildProcess, spawn, spawnSync } from 'node:child_process';
import process from 'node:process';
import { Clock, waitAtMost } from '../common/clock';
import { getErrorMessage } from '../common/errors';

/** How long a bot may run after the end of its input. */
const EXIT_TIMEOUT_MS = 1000;
/** A process that has left the bot's process group can hold its pipes open for ever. */
const DRAIN_TIMEOUT_MS = 500;
/** The shell's statuses for a command that is not executable, and one that is not found. */
const START_FAILURE_STATUSES = [126, 127];
const HAS_PROCESS_GROUPS = process.platform !== 'win32';

export interface ProcessHandlers {
  readonly onStdout: (chunk: string) => void;
  /** If undefined, the bot inherits this process's standard error. */
  readonly onStderr?: (chunk: string) => void;
  /** Called once, after the last output. `cause` is a phrase such as "exited with status 3". */
  readonly onEnd: (cause: string) => void;
}

/**
 * A shell command in a session of its own. It has no controlling terminal, and its descendants
 * share its process group, so one signal reaches them all.
 */
export class BotProcess {
  private readonly child: ChildProcess;
  private readonly ended: Promise<void>;
  /** Undefined once the group has been killed, because the system may then reuse the id. */
  private groupId?: number;

  constructor(
    command: string,
    private readonly clock: Clock,
    { onStdout, onStderr, onEnd }: ProcessHandlers,
  ) {
    const child = spawn(command, {
      shell: true,
      detached: HAS_PROCESS_GROUPS,
      stdio: ['pipe', 'pipe', onStderr ? 'pipe' : 'inherit'],
    });
    this.child = child;
    this.groupId = child.pid;
    // `exit` and the answer timeout report a closed input better than EPIPE does.
    child.stdin?.on('error', () => {});
    child.stdout?.setEncoding('utf8').on('data', onStdout);
    if (onStderr) child.stderr?.setEncoding('utf8').on('data', onStderr);
    this.ended = this.waitForEnd().then(onEnd);
  }

  /** The number of input bytes that are queued in this process because the pipe is full. */
  get queuedByteCount(): number {
    return this.child.stdin?.writableLength ?? 0;
  }

  writeLine(line: Buffer): void {
    this.child.stdin?.write(line);
  }

  /** Closes the input, waits up to `EXIT_TIMEOUT_MS` for an exit, and kills what is left. */
  async stop(): Promise<void> {
    this.child.stdin?.end();
    await waitAtMost(this.clock, EXIT_TIMEOUT_MS, this.ended);
    this.kill();
    await waitAtMost(this.clock, 2 * DRAIN_TIMEOUT_MS, this.ended);
  }

  kill(): void {
    if (HAS_PROCESS_GROUPS) this.signalGroup('SIGKILL');
    else if (this.groupId && this.child.exitCode === null)
      spawnSync('taskkill', ['/pid', String(this.groupId), '/t', '/f']);
    this.groupId = undefined;
  }

  signalGroup(signal: NodeJS.Signals): void {
    try {
      if (this.groupId) process.kill(-this.groupId, signal);
    } catch {
      // The group has no process left that this user may signal.
    }
  }

  private async waitForEnd(): Promise<string> {
    const { child } = this;
    const closed = new Promise((resolve) => child.on('close', resolve));
    const cause = await new Promise<string>((resolve) => {
      child.on('error', (error) => resolve(`could not be started: ${getErrorMessage(error)}`));
      child.on('exit', (status, signal) => resolve(describeExit(status, signal)));
    });
    this.kill();
    await waitAtMost(this.clock, DRAIN_TIMEOUT_MS, closed);
    return cause;
  }
}

function describeExit(status: number | null, signal: NodeJS.Signals | null): string {
  if (status === null) return `was killed by ${signal}`;
  return START_FAILURE_STATUSES.includes(status)
    ? `could not be started: the shell exited with status ${status}`
    : `exited with status ${status}`;
}
