import { RandomSequence, randomInt32 } from '../random.ts';
import { createCalendar, getVisitTime, type ShopDay } from './calendar.ts';
import { RowWriter } from './row-writer.ts';
import { type Line, Visit } from './visit.ts';
import { type Visitor, VisitorPool } from './visitors.ts';

/** A visit that an earlier one causes: the checkout of an abandoned cart, or the refund of one line. */
interface FollowUp {
  type: 'checkout' | 'refund';
  visitor: Visitor;
  lines: Line[];
}

/** Bounds the memory at any number of rows a day. Further follow-ups are dropped. */
const MAX_FOLLOW_UPS_PER_DAY = 10_000;
const CHECKOUT_PROBABILITY = 0.5;
const CART_RECOVERY_PROBABILITY = 0.15;
const REFUND_PROBABILITY = 0.06;
const LATE_VISIT_PROBABILITY = 0.01;
const REPEATED_ROW_PROBABILITY = 0.003;

/** Generates a shop's daily files, which must be read in order. */
export class ShopSimulation {
  readonly days: ShopDay[];
  readonly #random: RandomSequence;
  readonly #visitors: VisitorPool;
  readonly #followUpsByDay: FollowUp[][];
  readonly #writer = new RowWriter();
  #eventKey: number;
  #orderCount = 0;

  constructor(rowCount: number, dayCount: number, seed: number) {
    this.days = createCalendar(rowCount, dayCount, randomInt32(seed, 0));
    this.#random = new RandomSequence(randomInt32(seed, 1));
    this.#visitors = new VisitorPool(randomInt32(seed, 2));
    this.#eventKey = randomInt32(seed, 3);
    this.#followUpsByDay = this.days.map(() => []);
  }

  /** Yields the file of the day at `dayIndex` in chunks. */
  *generateFile(dayIndex: number): Generator<Buffer> {
    const { rowCount } = this.days[dayIndex];
    const followUps = this.#followUpsByDay[dayIndex].splice(0);
    const followUpCount = followUps.length;
    this.#visitors.startDay();
    this.#writer.writeHeader();
    for (let writtenCount = 0; writtenCount < rowCount; ) {
      const progress = (writtenCount + this.#random.nextFraction()) / rowCount;
      const followUp = followUps.length - 0.5 > followUpCount * (1 - progress) ? followUps.pop() : undefined;
      const visit = followUp ? this.#simulateFollowUp(followUp) : this.#simulateVisit();
      // A late visit is in the file of a later day, as from a device that was offline.
      const isLate = !followUp && !visit.visitor.isNew && this.#random.nextBoolean(LATE_VISIT_PROBABILITY);
      const day = this.days[isLate ? Math.max(0, dayIndex - 1 - this.#random.nextInteger(2)) : dayIndex];
      const startMs = Math.min(getVisitTime(day, progress), day.endMs - 1 - visit.durationMs);
      writtenCount += this.#writeVisit(visit, startMs, rowCount - writtenCount);
      // The last visit of a file may be truncated, so it has no follow-up.
      if (writtenCount < rowCount) this.#scheduleFollowUps(visit, dayIndex);
      if (this.#writer.isFull) yield this.#writer.takeChunk();
    }
    yield this.#writer.takeChunk();
  }

  #simulateVisit(): Visit {
    const visit = new Visit(this.#visitors.pickVisitor(this.#random), this.#random);
    visit.browseProducts();
    if (visit.cart.length > 0 && this.#random.nextBoolean(CHECKOUT_PROBABILITY)) this.#checkOutCart(visit, visit.cart);
    return visit;
  }

  #simulateFollowUp({ type, visitor, lines }: FollowUp): Visit {
    const visit = new Visit({ ...visitor, isNew: false }, this.#random);
    if (type === 'refund') visit.refundLine(lines[0]);
    else this.#checkOutCart(visit, lines);
    return visit;
  }

  #checkOutCart(visit: Visit, cart: Line[]): void {
    visit.checkOutCart(cart, this.#orderCount + 1);
    if (visit.orderLines.length > 0) this.#orderCount++;
  }

  #scheduleFollowUps({ visitor, cart, orderLines }: Visit, dayIndex: number): void {
    const random = this.#random;
    for (const line of orderLines) {
      if (!random.nextBoolean(REFUND_PROBABILITY)) continue;
      this.#addFollowUp(dayIndex + 3 + random.nextInteger(12), { type: 'refund', visitor, lines: [line] });
    }
    if (cart.length > 0 && orderLines.length === 0 && random.nextBoolean(CART_RECOVERY_PROBABILITY)) {
      this.#addFollowUp(dayIndex + 1 + random.nextInteger(3), { type: 'checkout', visitor, lines: cart });
    }
  }

  #addFollowUp(dayIndex: number, followUp: FollowUp): void {
    const followUps = this.#followUpsByDay.at(dayIndex);
    if (followUps && followUps.length < MAX_FOLLOW_UPS_PER_DAY) followUps.push(followUp);
  }

  /** Writes at most `maxRowCount` rows, and returns their number. */
  #writeVisit({ visitor, events }: Visit, startMs: number, maxRowCount: number): number {
    let rowCount = 0;
    for (const event of events) {
      this.#eventKey = (this.#eventKey + 1) | 0;
      const copyCount = this.#random.nextBoolean(REPEATED_ROW_PROBABILITY) ? 2 : 1;
      for (let copy = 0; copy < copyCount && rowCount < maxRowCount; copy++, rowCount++) {
        this.#writer.writeRow(this.#eventKey, startMs + event.elapsedMs, visitor, event);
      }
    }
    return rowCount;
  }
}
