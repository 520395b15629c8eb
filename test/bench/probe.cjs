// Preloaded into the built program, to read its heap size and timer lateness.
const { renameSync, writeFileSync } = require('node:fs');

const { PROBE_FILE, PROBE_STEPS } = process.env;
const realSetTimeout = setTimeout;

function readMemory() {
  const { rss } = process.memoryUsage();
  global.gc();
  global.gc();
  const { heapUsed, external } = process.memoryUsage();
  return { rss: rss / 2 ** 20, live: (heapUsed + external) / 2 ** 20 };
}

function writeReadings(readings) {
  writeFileSync(`${PROBE_FILE}.new`, JSON.stringify(readings));
  renameSync(`${PROBE_FILE}.new`, PROBE_FILE);
}

/** Samples how late a 20 ms timer fires, which is how late a step would be. SIGURG publishes the samples. */
function sampleLateness() {
  let lateness = [];
  const scheduleSample = () => {
    const dueMs = performance.now() + 20;
    realSetTimeout(() => (lateness.push(performance.now() - dueMs), scheduleSample()), 20).unref();
  };
  scheduleSample();
  process.on('SIGURG', () => {
    writeReadings({ lateness, ...readMemory() });
    lateness = [];
  });
}

/** Skips the waits of a game at speed 60, and reads the memory at each of `sampleSteps`. */
function skipWaits(sampleSteps) {
  const readings = [];
  let [now, steps] = [0, 0];
  process.uptime = () => now / 1000;
  global.setTimeout = (callback, delay) => {
    if (delay > 20) return realSetTimeout(callback, delay);
    setImmediate(() => {
      now += delay;
      if (sampleSteps.includes(++steps) && readings.push(readMemory()) === sampleSteps.length)
        writeReadings(readings);
      callback();
    });
  };
}

if (PROBE_STEPS) skipWaits(PROBE_STEPS.split(' ').map(Number));
else sampleLateness();
