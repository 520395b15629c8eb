import { setTimeout } from 'node:timers/promises';

const TIMEOUT_MS = Number(process.env.WAIT_TIMEOUT_MS ?? 60_000);

/** Polls `condition` until it returns a truthy value, and returns that value. */
export async function waitUntil(condition, describeCondition = () => String(condition)) {
  for (const deadline = Date.now() + TIMEOUT_MS; Date.now() < deadline; await setTimeout(4)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`Timed out after ${TIMEOUT_MS} ms waiting for ${describeCondition()}`);
}
