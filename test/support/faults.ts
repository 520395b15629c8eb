import { constants } from 'node:os';
import { createTempFile } from './program';

/** Returns arguments for a game in which a snake moving right scores 10 and never collides. */
export const createEndlessGameArgs = () => [
  '--wrap',
  '--level',
  createTempFile('..@*......\n*.........'),
];

/** A signal that is ignored by default, so the program has no listener for it. */
export const TEST_SIGNAL = 'SIGURG';

/** Returns Node options that make the program throw during the first step after `TEST_SIGNAL`. */
export function createFaultInjectionArgs() {
  const script = `
    process.on('${TEST_SIGNAL}', () => {
      const { pop } = Array.prototype;
      Array.prototype.pop = function () {
        if (typeof this[0] !== 'number') return pop.call(this);
        Array.prototype.pop = pop;
        throw new Error('injected fault');
      };
    });`;
  return ['--require', createTempFile(script, 'inject-fault.js')];
}

/** A script to preload. As after `su`, Node has no permission to reopen the terminal. */
export const AS_ANOTHER_USER = `
  const isRoot = process.geteuid() === 0;
  require('fs').fchmodSync(1, 0);
  if (isRoot) process.seteuid(65534);
  if (process.stdout._handle.fd !== 1) throw new Error('the terminal was reopened');
  if (isRoot) process.seteuid(0);
  require('fs').fchmodSync(1, 0o600);`;

/** Catchable signals that terminate a process, other than SIGINT, SIGTERM and SIGHUP. */
export const OTHER_TERMINATION_SIGNALS = 'QUIT ABRT USR2 ALRM STKFLT XCPU VTALRM PROF IO PWR SYS'
  .split(' ')
  .map((name) => `SIG${name}`)
  .filter((signal) => signal in constants.signals);
