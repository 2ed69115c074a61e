import { parseDay } from '../../support/days.ts';
import type { Layout } from '../layout/layout.ts';
import type { EventSettings } from '../model.ts';
import { EventParser, type TextBlock } from '../parse/parser.ts';
import { createSchema } from '../schema.ts';
import { SOURCES } from './built-in.ts';

const SAMPLE_ROWS = 100_000;
const MIN_SHARE_INSIDE = 0.99;

/** Decides whether nearly all of a generic log's first valid rows have Taobao's event names and lie in its nine days. */
export class TaobaoDetector {
  readonly #parser: EventParser;
  readonly #days: number[];
  #validCount = 0;
  #insideCount = 0;

  /** `taobao` are the settings that the log would get. */
  constructor(taobao: EventSettings) {
    const otherNames = Object.keys(SOURCES.generic.behaviors ?? {}).filter((name) => !(name in taobao.behaviors));
    const settings = { ...taobao, from: undefined, to: undefined, ignored: otherNames };
    this.#parser = new EventParser(settings, createSchema(settings, []));
    this.#days = [SOURCES.taobao.from, SOURCES.taobao.to].map((day) => parseDay(day as string));
  }

  /** Whether more rows could change the result. A file of nothing but bad rows is not worth reading to its end. */
  get needsMoreRows(): boolean {
    const { ignored_name = 0, ...others } = this.#parser.statistics.reasons;
    const outsideCount = this.#validCount + ignored_name - this.#insideCount;
    const rejectedCount = Object.values(others).reduce((total, count) => total + count, 0);
    const isOpen = this.#validCount < SAMPLE_ROWS && outsideCount <= SAMPLE_ROWS * (1 - MIN_SHARE_INSIDE);
    return isOpen && rejectedCount < SAMPLE_ROWS * 10;
  }

  get isTaobao(): boolean {
    const rowCount = this.#validCount + (this.#parser.statistics.reasons.ignored_name ?? 0);
    return this.#insideCount > 0 && this.#insideCount >= MIN_SHARE_INSIDE * rowCount;
  }

  add(block: TextBlock, layout: Layout): void {
    const [firstDay, lastDay] = this.#days;
    this.#parser.parse(block, layout, ({ ts, size }) => {
      for (let row = 0; row < size && this.#validCount < SAMPLE_ROWS; row++, this.#validCount++) {
        const day = this.#parser.clock.getDay(ts[row]);
        if (day >= firstDay && day <= lastDay) this.#insideCount++;
      }
    });
  }
}
