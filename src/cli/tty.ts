import { EventEmitter } from 'node:events';
import { createWriteStream } from 'node:fs';
import { Writable } from 'node:stream';
import { convertProcessSignalToExitCode } from 'node:util';
import { Capabilities, getTerminalError } from '../terminal/capabilities';
import { Terminal, TerminalIo } from '../terminal/terminal';
import { onTerminationSignal, raiseSignal } from './signals';
import { systemClock } from './system-clock';
import { flushStream, isSharedTerminal, Stdout, setNonBlocking } from './output';

/** After a signal, the longest wait for a terminal that has stopped reading output. */
const FLUSH_TIMEOUT_MS = 1000;
const SIGCONT_TIMEOUT_MS = 100;
const HAS_JOB_CONTROL = process.platform !== 'win32';

/**
 * Calls `run` with this process's terminal in game mode, and restores it however `run` ends.
 * `suspendChildren` is called before Ctrl-Z stops the process, and its result is disposed after.
 */
export async function withTerminal(
  capabilities: Capabilities,
  run: (terminal: Terminal) => Promise<void>,
  suspendChildren?: () => Disposable,
): Promise<void> {
  const { stdin, stdout } = process;
  if (!stdin.isTTY || !stdout.isTTY) {
    throw new Error('a terminal is needed to play, and input or output is redirected');
  }
  const terminalError = getTerminalError(process.env);
  if (terminalError) throw new Error(terminalError);

  const output = createNonBlockingOutput(stdout);
  const io: TerminalIo = {
    input: stdin,
    output,
    clock: systemClock,
    isNetworked: Boolean(process.env.SSH_CONNECTION || process.env.SSH_TTY),
    suspend: HAS_JOB_CONTROL ? suspend : undefined,
  };
  const terminal = new Terminal(io, capabilities, stdout);
  const closeTerminal = (): void => terminal.close();
  const firstSignal = Promise.withResolvers<NodeJS.Signals>();
  let uncaughtError: unknown;
  let resumeTimer: NodeJS.Timeout | undefined;

  function enterGameMode(): void {
    stdin.setRawMode(true);
    terminal.enterGameMode();
  }

  async function leaveGameMode(): Promise<void> {
    terminal.restoreTerminal();
    await terminal.drainPendingResponses();
    await restoreLineMode();
  }

  async function restoreLineMode(): Promise<void> {
    await flushStream(output);
    stdin.setRawMode(false);
  }

  /** While the process was stopped, the terminal's modes and size may have changed. */
  function resume(): void {
    clearTimeout(resumeTimer);
    if (terminal.isClosed) return;
    terminal.restoreTerminal();
    stdin.setRawMode(false);
    enterGameMode();
    process.kill(process.pid, 'SIGWINCH');
    terminal.resize(stdout);
  }

  function suspend(): void {
    void leaveGameMode().then(stopProcessGroup);
  }

  function stopProcessGroup(): void {
    if (terminal.isClosed) return;
    using _suspension = suspendChildren?.();
    process.off('SIGTSTP', suspend);
    // The whole group, or the shell would keep waiting for npx. This call returns after `fg`.
    process.kill(0, 'SIGTSTP');
    process.on('SIGTSTP', suspend);
    // An orphaned process group ignores SIGTSTP, and then no SIGCONT arrives to call `resume`.
    resumeTimer = setTimeout(resume, SIGCONT_TIMEOUT_MS);
  }

  // Closing the terminal makes the scenes unwind and save. These listeners stay until the process
  // exits, so that a late signal or stream error cannot cut its shutdown short.
  stdin.on('end', closeTerminal).on('error', closeTerminal);
  output.on('error', closeTerminal);
  onTerminationSignal((signal) => {
    process.exitCode = signal === 'SIGBREAK' ? 0 : convertProcessSignalToExitCode(signal);
    firstSignal.resolve(signal);
    closeTerminal();
  });

  using listeners = new DisposableStack();
  listeners.use(
    addListener(process, 'uncaughtException', (error) => {
      uncaughtError ??= error;
      closeTerminal();
    }),
  );
  listeners.use(addListener(stdout, 'resize', () => terminal.resize(stdout)));
  if (HAS_JOB_CONTROL) {
    listeners.use(addListener(process, 'SIGTSTP', suspend));
    listeners.use(addListener(process, 'SIGCONT', resume));
  }

  try {
    enterGameMode();
    await run(terminal);
  } finally {
    closeTerminal();
    await terminal.drainPendingResponses();
    // The game is saved, so a signal may now end a wait for a terminal that has stopped.
    void firstSignal.promise.then((signal) => {
      setTimeout(() => raiseSignal(signal), FLUSH_TIMEOUT_MS);
    });
    await restoreLineMode();
  }
  if (uncaughtError) throw uncaughtError;
}

function addListener(
  emitter: EventEmitter,
  event: string,
  listener: (value: unknown) => void,
): Disposable {
  emitter.on(event, listener);
  return { [Symbol.dispose]: () => void emitter.off(event, listener) };
}

function createNonBlockingOutput(stream: Stdout): Writable {
  // Writes to a shared terminal block, so the thread pool makes them.
  if (isSharedTerminal(stream)) return createWriteStream('', { fd: 1, autoClose: false });
  setNonBlocking(stream);
  return stream;
}
