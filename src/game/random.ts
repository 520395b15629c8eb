/** Pseudorandom generator state. A plain number, so that a copy yields the same sequence. */
export interface RandomState {
  randomState: number;
}

/** MurmurHash3's finalizer: each input bit flips about half of the output bits. */
function mixBits(value: number): number {
  value = Math.imul(value ^ (value >>> 16), 0x85ebca6b);
  value = Math.imul(value ^ (value >>> 13), 0xc2b2ae35);
  return (value ^ (value >>> 16)) >>> 0;
}

export function createRandomState(seed: number): RandomState {
  return { randomState: mixBits(seed) };
}

/**
 * Advances `state` and returns an integer in [0, `bound`). Replays and daily levels depend on this
 * exact sequence.
 */
export function nextRandomInt(state: RandomState, bound: number): number {
  state.randomState = (state.randomState + 0x9e3779b9) >>> 0;
  return Math.floor((mixBits(state.randomState) / 2 ** 32) * bound);
}
