/**
 * The signals that end a Node process by default. SIGBREAK is Ctrl-Break on Windows. SIGSEGV,
 * SIGBUS, SIGFPE, SIGILL and SIGTRAP are omitted: after a real fault, a handler that returns
 * retries the faulting instruction for ever.
 */
const TERMINATION_SIGNALS: readonly NodeJS.Signals[] = [
  'SIGHUP',
  'SIGINT',
  'SIGQUIT',
  'SIGABRT',
  'SIGUSR2',
  'SIGALRM',
  'SIGTERM',
  'SIGSTKFLT',
  'SIGXCPU',
  'SIGVTALRM',
  'SIGPROF',
  'SIGIO',
  'SIGPWR',
  'SIGSYS',
  'SIGBREAK',
];

/** Calls `listener` on each signal that would otherwise end the process. */
export function onTerminationSignal(listener: (signal: NodeJS.Signals) => void): void {
  // V8's profiler takes its samples with SIGPROF.
  const isProfiling = process.execArgv.some((option) => /^--(cpu-prof|prof|inspect)/.test(option));
  for (const signal of TERMINATION_SIGNALS) {
    if (!isProfiling || signal !== 'SIGPROF') process.on(signal, () => listener(signal));
  }
}

/** Ends the process by the default action of `signal`, which even a blocked thread cannot delay. */
export function raiseSignal(signal: NodeJS.Signals): void {
  // Windows cannot send SIGBREAK or SIGHUP.
  const raisedSignal = process.platform === 'win32' ? 'SIGTERM' : signal;
  process.removeAllListeners(raisedSignal).kill(process.pid, raisedSignal);
}
