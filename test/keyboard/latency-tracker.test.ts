import fc from 'fast-check';
import { LatencyTracker } from '../../src/keyboard/latency-tracker';

/** Calls `read` with the tracker after each of `samplesMs`, and returns the results. */
function feedSamples(samplesMs, read = (tracker) => tracker.isHighLatency) {
  let timeMs = 0;
  const tracker = new LatencyTracker(() => timeMs, true);
  return samplesMs.map((sampleMs) => {
    tracker.requestQuery();
    tracker.recordFrame();
    timeMs += sampleMs;
    tracker.handleResponse('status');
    return read(tracker);
  });
}

const createSamples = (min, max) =>
  fc.array(fc.integer({ min, max }), { minLength: 20, maxLength: 120, size: 'max' });

test("a LAN behind OpenSSH's 20 ms keystroke grid stays at low latency", async () => {
  await fc.assert(
    fc.property(createSamples(1, 26), (samplesMs) => {
      expect(feedSamples([2, ...samplesMs])).not.toContain(true);
    }),
  );
});

test('if its first samples are delayed by the grid, it changes to low latency once', () => {
  expect(feedSamples([19, 15, 3, 21, 22, 20, 19])).toEqual([true, true, ...Array(5).fill(false)]);
});

test('a link whose round trip is never under 12 ms stays at high latency', async () => {
  await fc.assert(
    fc.property(createSamples(12, 40), (samplesMs) => {
      expect(feedSamples(samplesMs)).not.toContain(false);
    }),
  );
});

test('a LAN that degrades is at high latency from 40 ms until it is below 30 ms', () => {
  const samplesMs = [2, 35, 40, 35, 29, 35].flatMap((sampleMs) => Array(5).fill(sampleMs));
  const states = feedSamples(samplesMs).filter((_, index) => index % 5 === 4);
  expect(states).toEqual([false, false, true, true, false, false]);
});

test('roundTripMs is the median of 5 samples, and peakRoundTripMs the second largest of 50', async () => {
  await fc.assert(
    fc.property(createSamples(0, 400), (samplesMs) => {
      const expected = samplesMs.map((_, index) => {
        const sortLastSamples = (count) =>
          samplesMs
            .slice(0, index + 1)
            .slice(-count)
            .sort((a, b) => a - b);
        return [
          sortLastSamples(5)[Math.min(index, 4) >> 1],
          sortLastSamples(50).at(index < 2 ? -1 : -2),
        ];
      });
      expect(
        feedSamples(samplesMs, (tracker) => [tracker.roundTripMs, tracker.peakRoundTripMs]),
      ).toEqual(expected);
    }),
  );
});
