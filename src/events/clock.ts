import type { EventBatch } from './batch.ts';

export const HOUR = 3600;
export const DAY = 24 * HOUR;

/** The day numbers of 32-bit times stay below this. */
export const DAY_LIMIT = 2 ** 16;

/** Offsets are cached by spans of 2^16 s, about 18 hours. No zone has changed its clocks twice within one. */
const SPAN_BITS = 16;
const SPAN = 1 << SPAN_BITS;
const SPANS = 2 ** 32 / SPAN;

/** Local days and hours in one IANA time zone, for Unix times that fit 32 bits. */
export class LocalClock {
  private readonly timezone: string;
  /** Per span: the seconds from its start to the clock change (0 until looked up), and the offsets before and after. */
  private readonly spans = new Int32Array(SPANS * 3);

  constructor(timezone: string) {
    this.timezone = timezone;
  }

  /** Days since 1970-01-01. */
  getDay(ts: number): number {
    return Math.floor((ts + this.getOffset(ts)) / DAY);
  }

  /** Fills a batch's `day` and `hour`. */
  localize(events: EventBatch): void {
    for (
      let row = localizeCached(this.spans, events, 0);
      row < events.size;
      row = localizeCached(this.spans, events, row)
    ) {
      this.loadSpan(events.ts[row] >>> SPAN_BITS);
    }
  }

  /** The instant at which clocks show `wallTime`. A repeated time is the earlier one; a skipped one moves forward. */
  toInstant(wallTime: number): number {
    const before = this.getOffset(wallTime - DAY);
    if (this.getOffset(wallTime - before) === before) return wallTime - before;
    const after = this.getOffset(wallTime + DAY);
    return this.getOffset(wallTime - after) === after ? wallTime - after : wallTime - before;
  }

  private getOffset(ts: number): number {
    const { spans } = this;
    const index = (ts >>> SPAN_BITS) * 3;
    if (spans[index] === 0) this.loadSpan(ts >>> SPAN_BITS);
    return readOffset(spans, index, ts);
  }

  private loadSpan(span: number): void {
    const start = Temporal.Instant.fromEpochMilliseconds(span * SPAN * 1000).toZonedDateTimeISO(this.timezone);
    const change = start.getTimeZoneTransition('next');
    const untilChange = change ? (change.epochMilliseconds - start.epochMilliseconds) / 1000 : Number.POSITIVE_INFINITY;
    const offsets = [start, change ?? start].map((time) => time.offsetNanoseconds / 1e9);
    this.spans.set([Math.min(untilChange, SPAN), ...offsets], span * 3);
  }
}

/** Stops at the first time whose span is not cached yet. With no call in it, the loop is several times faster. */
function localizeCached(spans: Int32Array, { ts, day, hour, size }: EventBatch, from: number): number {
  for (let row = from; row < size; row++) {
    const seconds = ts[row] | 0;
    const index = (seconds >>> SPAN_BITS) * 3;
    if (spans[index] === 0) return row;
    const hours = (((seconds + readOffset(spans, index, seconds)) >>> 0) / HOUR) >>> 0;
    const days = (hours / 24) >>> 0;
    day[row] = days;
    hour[row] = hours - days * 24;
  }
  return size;
}

function readOffset(spans: Int32Array, index: number, ts: number): number {
  return (ts & (SPAN - 1)) < spans[index] ? spans[index + 1] : spans[index + 2];
}
