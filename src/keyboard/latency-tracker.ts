/** A device status report that the terminal is asked for: its status, or its cursor position. */
export type TerminalQuery = 'status' | 'cursor';

/** A shorter round-trip time is imperceptible, and is not compensated. */
const HIGH_LATENCY_MS = 12;
/**
 * OpenSSH 9.5 and later send input on a grid of about 20 ms, which delays a sample by up to that.
 * Once any sample is below `HIGH_LATENCY_MS`, these thresholds apply instead, with hysteresis.
 */
const DEGRADED_LATENCY_MS = { enter: 40, leave: 30 };
/** The interval between queries on a low-latency network link, to detect a stall. */
const QUERY_INTERVAL_MS = 400;
/** A response is overdue after twice the round-trip time plus this. */
const RESPONSE_TIMEOUT_MS = 500;
/** Bounds on the wait for responses that would otherwise be typed into the player's shell. */
const MIN_DRAIN_TIMEOUT_MS = 900;
const MAX_DRAIN_TIMEOUT_MS = 5000;
/** The same wait on a network link whose round-trip time is not yet known. */
const FIRST_RESPONSE_TIMEOUT_MS = 2500;
const MAX_SAMPLE_COUNT = 50;
const MEDIAN_SAMPLE_COUNT = 5;
const QUERIES_PER_CURSOR_CHECK = 8;

const NO_QUERIES: readonly TerminalQuery[] = [];
const STATUS_QUERY: readonly TerminalQuery[] = ['status'];
const CURSOR_AND_STATUS_QUERIES: readonly TerminalQuery[] = ['cursor', 'status'];

/**
 * Tracks which frame the terminal displays. A frame can end in a query, whose response arrives in
 * order with the keys, so a key was pressed on the last frame before the oldest pending query.
 */
export class LatencyTracker {
  /** The number of the last frame sent. */
  sentFrame = 0;
  /** The median of the last `MEDIAN_SAMPLE_COUNT` samples. */
  roundTripMs = 0;
  /** The largest recent sample, ignoring one outlier. */
  peakRoundTripMs = 0;
  /** Whether the round trip is long enough to be compensated. */
  isHighLatency = false;
  onResponse?: () => void;
  private pendingQueries: { query: TerminalQuery; frame: number; timeMs: number }[] = [];
  private samples: number[] = [];
  private minSampleMs = Infinity;
  private queryCount = 0;
  private lastQueryTimeMs = 0;
  private lastRecoveryTimeMs = -Infinity;
  private isQueryRequested = true;
  private reportsCursor = false;

  constructor(
    private readonly now: () => number,
    private readonly isNetworked: boolean,
  ) {}

  /** A terminal that has never responded is assumed to display each frame immediately. */
  get acknowledgedFrame(): number {
    return this.samples.length > 0 && this.pendingQueries[0]
      ? this.pendingQueries[0].frame - 1
      : this.sentFrame;
  }

  get isStalled(): boolean {
    return (
      this.acknowledgedFrame < this.sentFrame &&
      this.now() - this.pendingQueries[0].timeMs > this.responseTimeoutMs
    );
  }

  get responseTimeoutMs(): number {
    return RESPONSE_TIMEOUT_MS + 2 * this.roundTripMs;
  }

  /** Whether the link can stall, and a query would detect that. */
  get canDetectStall(): boolean {
    return this.isNetworked && this.samples.length > 0;
  }

  get hasPendingQuery(): boolean {
    return this.pendingQueries.length > 0;
  }

  /** The time until which pending responses are worth waiting for, before the game exits. */
  get drainDeadlineMs(): number {
    if (this.samples.length > 0) {
      const timeoutMs = Math.max(
        MIN_DRAIN_TIMEOUT_MS,
        RESPONSE_TIMEOUT_MS + 2 * this.peakRoundTripMs,
      );
      return this.now() + Math.min(MAX_DRAIN_TIMEOUT_MS, timeoutMs);
    }
    // This terminal may never respond, so its wait counts from the query.
    const timeoutMs = this.isNetworked ? FIRST_RESPONSE_TIMEOUT_MS : MIN_DRAIN_TIMEOUT_MS;
    return (this.pendingQueries[0]?.timeMs ?? -Infinity) + timeoutMs;
  }

  /**
   * Adds a query to the next frame if latency is high or, on a network link, if one is due or
   * `isUrgent`. Returns whether it did.
   */
  requestAcknowledgement(isUrgent: boolean): boolean {
    const isDue = isUrgent || this.now() - this.lastQueryTimeMs >= QUERY_INTERVAL_MS;
    const shouldQuery = this.isHighLatency || (this.canDetectStall && isDue);
    this.isQueryRequested ||= shouldQuery;
    return shouldQuery;
  }

  /** Adds a query to the next frame. */
  requestQuery(): void {
    this.isQueryRequested = true;
  }

  /** Counts a frame, and returns the queries to append to it. */
  recordFrame(): readonly TerminalQuery[] {
    this.sentFrame++;
    if (!this.isQueryRequested) return NO_QUERIES;
    this.isQueryRequested = false;
    // Status responses are identical. A periodic cursor query detects lost or duplicated ones.
    const isCursorCheck =
      ++this.queryCount % QUERIES_PER_CURSOR_CHECK === 0 &&
      this.reportsCursor &&
      this.isHighLatency;
    const queries = isCursorCheck ? CURSOR_AND_STATUS_QUERIES : STATUS_QUERY;
    const timeMs = (this.lastQueryTimeMs = this.now());
    for (const query of queries) this.pendingQueries.push({ query, frame: this.sentFrame, timeMs });
    return queries;
  }

  handleResponse(response: TerminalQuery): void {
    if (response === 'cursor') {
      this.reportsCursor = true;
      const index = this.pendingQueries.findIndex(({ query }) => query === 'cursor');
      this.pendingQueries.splice(0, index + 1);
    } else {
      const oldest = this.pendingQueries.shift();
      if (oldest) this.addSample(oldest.timeMs);
    }
    this.onResponse?.();
  }

  /** Discards pending queries and samples. The next frame tests whether the terminal responds. */
  reset(): void {
    this.pendingQueries = [];
    this.samples = [];
    this.roundTripMs = 0;
    this.peakRoundTripMs = 0;
    this.minSampleMs = Infinity;
    this.isHighLatency = false;
    this.isQueryRequested = true;
  }

  private addSample(queryTimeMs: number): void {
    // All the responses that one stall delayed count as one sample.
    if (queryTimeMs < this.lastRecoveryTimeMs) return;
    const sampleMs = this.now() - queryTimeMs;
    if (sampleMs > this.responseTimeoutMs) this.lastRecoveryTimeMs = this.now();
    if (this.samples.push(sampleMs) > MAX_SAMPLE_COUNT) this.samples.shift();
    this.roundTripMs = findRecentMedian(this.samples);
    this.peakRoundTripMs = findPeak(this.samples);
    this.minSampleMs = Math.min(this.minSampleMs, sampleMs);
    const { enter, leave } = DEGRADED_LATENCY_MS;
    this.isHighLatency =
      this.minSampleMs >= HIGH_LATENCY_MS ||
      this.roundTripMs >= (this.isHighLatency ? leave : enter);
  }
}

/** Returns the lower median of the last `MEDIAN_SAMPLE_COUNT` of `samples`, without allocating. */
function findRecentMedian(samples: readonly number[]): number {
  const start = Math.max(0, samples.length - MEDIAN_SAMPLE_COUNT);
  let median = Infinity;
  // It is the smallest sample that is at least as large as half of them.
  for (let index = start; index < samples.length; index++) {
    let rank = 0;
    for (let other = start; other < samples.length; other++)
      if (samples[other] <= samples[index]) rank++;
    if (2 * rank >= samples.length - start) median = Math.min(median, samples[index]);
  }
  return median;
}

/** Returns the second largest of `samples`, or the largest if there are fewer than 3. */
function findPeak(samples: readonly number[]): number {
  let largest = 0;
  let secondLargest = 0;
  for (let index = 0; index < samples.length; index++) {
    const sample = samples[index];
    if (sample <= secondLargest) continue;
    secondLargest = Math.min(largest, sample);
    largest = Math.max(largest, sample);
  }
  return samples.length > 2 ? secondLargest : largest;
}
