import { readFileSync } from 'node:fs';
import { kill, pid as ownPid } from 'node:process';
import { hasErrorCode } from '../../common/errors';
import { getMonotonicMs } from '../../common/clock';

/** Field indexes in /proc/PID/stat, counted from the first field after the command's name. */
const [STATE_INDEX, START_TIME_INDEX] = [0, 19];

let ownProcessId: string | undefined;

/** Returns `PID-START-TIME`, which stays unique when the pid is reused. */
export function getOwnProcessId(): string {
  return (ownProcessId ??= `${ownPid}-${readProcessStat(ownPid)?.[START_TIME_INDEX] ?? 0}-${Math.round(Date.now() - getMonotonicMs())}`);
}

export function isProcessRunning(processId: string): boolean {
  const [pid, startTime] = processId.split('-').map(Number);
  if (pid === ownPid) return processId === getOwnProcessId();
  const fields = readProcessStat(pid);
  if (fields) return fields[STATE_INDEX] !== 'Z' && Number(fields[START_TIME_INDEX]) === startTime;
  try {
    return kill(pid, 0);
  } catch (error) {
    return hasErrorCode(error, 'EPERM');
  }
}

/** Returns undefined where there is no /proc, or no such process. */
function readProcessStat(pid: number): string[] | undefined {
  try {
    const stat = readFileSync(`/proc/${pid}/stat`, 'latin1');
    return stat.slice(stat.lastIndexOf(')') + 2).split(' ');
  } catch {
    return undefined;
  }
}
