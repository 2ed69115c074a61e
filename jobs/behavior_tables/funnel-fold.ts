import {
  compareBytes,
  type Entry,
  type EventBatch,
  type FoldContext,
  type FunnelSettings,
  getDimensionSlot,
  getMicroseconds,
  IdDictionary,
  NULL_ID,
  readExtraLines,
  SumTable,
} from 'millrace';
import { NONE } from './columns.ts';
import { FunnelChains } from './funnel-chains.ts';

/** The `seconds` of the entry that counts all of a step's users. It sorts before the histogram's entries. */
export const ALL_USERS = -1;

/** Counts one funnel's users by breakdown, step and the whole seconds of their shortest chain. */
export class FunnelFold {
  readonly #funnel: FunnelSettings;
  readonly #eventNames: readonly string[];
  readonly #breakdownSlot?: number;
  readonly #chains: FunnelChains;
  readonly #items = new IdDictionary();
  /** The first is the empty text, for all users. */
  readonly #breakdowns = new IdDictionary();
  readonly #noBreakdown: number;
  readonly #histogram = new SumTable(1);
  /** By event name: a bit for each step that it takes. */
  readonly #stepsByName: number[] = [];
  #user = -1;
  /** The user's first event of step 1: its time, and the index of the dimension's value. */
  #firstTime = Number.NaN;
  #breakdown = 0;
  /** The events of the current instant. */
  #time = Number.NaN;
  #pendingCount = 0;
  readonly #pendingItems: number[] = [];
  readonly #pendingSteps: number[] = [];

  constructor(funnel: FunnelSettings, { settings, eventNames }: FoldContext) {
    this.#funnel = funnel;
    this.#eventNames = eventNames;
    this.#breakdownSlot =
      funnel.by === undefined ? undefined : getDimensionSlot(settings.dimensions.indexOf(funnel.by));
    this.#chains = new FunnelChains(funnel.steps.length, (funnel.withinSeconds ?? Number.POSITIVE_INFINITY) * 1e6);
    this.#breakdowns.indexOfText('');
    this.#noBreakdown = this.#breakdowns.indexOfText(NONE);
  }

  get bytes(): number {
    return this.#histogram.bytes + this.#breakdowns.bytes;
  }

  addEvents(events: EventBatch): void {
    const { user, name, size } = events;
    const stepsByName = this.#stepsByName;
    for (const eventName of this.#eventNames.slice(stepsByName.length))
      stepsByName.push(
        this.#funnel.steps.reduce((bits, names, step) => bits | (Number(names.includes(eventName)) << step), 0),
      );
    for (let row = 0; row < size; row++) {
      const steps = stepsByName[name[row]];
      if (steps === 0) continue;
      const time = getMicroseconds(events, row);
      if (user[row] !== this.#user) this.#endUser();
      else if (time !== this.#time) this.#endInstant();
      this.#user = user[row];
      this.#time = time;
      if (this.#breakdownSlot !== undefined && steps & 1 && !(time > this.#firstTime))
        this.#addBreakdown(events.slots[this.#breakdownSlot][row], events.text, time);
      if (this.#funnel.sameItem) this.#addItems(events, row, steps);
      else this.#addPending(0, steps);
    }
  }

  endUsers(): void {
    this.#endUser();
    this.#items.clear();
  }

  listEntries(): Iterable<Entry> {
    const { name, steps } = this.#funnel;
    return this.#histogram.listEntries((group, seconds) => {
      const breakdown = this.#breakdowns.getText(Math.floor(group / steps.length));
      return [name, breakdown, group % steps.length, seconds === ALL_USERS ? seconds : seconds >>> 0];
    });
  }

  #addBreakdown(code: number, text: Int32Array, time: number): void {
    const breakdowns = this.#breakdowns;
    const index = code === NULL_ID ? this.#noBreakdown : breakdowns.indexOf(code, text);
    if (time !== this.#firstTime || compareBytes(breakdowns.getText(index), breakdowns.getText(this.#breakdown)) < 0)
      this.#breakdown = index;
    this.#firstTime = time;
  }

  #addItems(events: EventBatch, row: number, steps: number): void {
    const firstItem = events.item[row] === NULL_ID ? -1 : this.#items.indexOf(events.item[row], events.text);
    if (firstItem >= 0) this.#addPending(firstItem, steps);
    const lines = readExtraLines(events, row);
    if (lines.length === 0) return;
    const otherItems = new Set(lines.flatMap(([item]) => (item === '' ? [] : this.#items.indexOfText(item))));
    for (const item of otherItems) if (item !== firstItem) this.#addPending(item, steps);
  }

  #addPending(item: number, steps: number): void {
    this.#pendingItems[this.#pendingCount] = item;
    this.#pendingSteps[this.#pendingCount++] = steps;
  }

  #endInstant(): void {
    if (this.#pendingCount === 1) this.#chains.addEvent(this.#pendingItems[0], this.#time, this.#pendingSteps[0]);
    else if (this.#pendingCount > 1) this.#addPendingByItem();
    this.#pendingCount = 0;
  }

  #addPendingByItem(): void {
    const steps = this.#pendingSteps.slice(0, this.#pendingCount);
    for (const [item, eventSteps] of Map.groupBy(steps, (_, index) => this.#pendingItems[index])) {
      if (eventSteps.length === 1) this.#chains.addEvent(item, this.#time, eventSteps[0]);
      else this.#chains.addSimultaneousEvents(item, this.#time, eventSteps);
    }
  }

  #endUser(): void {
    this.#endInstant();
    if (this.#chains.shortest[0] === 0) {
      this.#countUser(0);
      if (this.#breakdownSlot !== undefined) this.#countUser(this.#breakdown);
    }
    this.#chains.reset();
    this.#user = -1;
    this.#firstTime = Number.NaN;
  }

  #countUser(breakdown: number): void {
    const { shortest } = this.#chains;
    const histogram = this.#histogram;
    for (let step = 0; step < shortest.length && Number.isFinite(shortest[step]); step++) {
      const group = breakdown * shortest.length + step;
      const totalOffset = histogram.getOffset(group, ALL_USERS);
      const secondsOffset = histogram.getOffset(group, Math.floor(shortest[step] / 1e6) | 0);
      histogram.sums[totalOffset]++;
      histogram.sums[secondsOffset]++;
    }
  }
}
