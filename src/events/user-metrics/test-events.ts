import { InputError } from '../../support/errors.ts';
import { BATCH_ROWS, EventBatch, isTransaction } from '../batch.ts';
import type { CleanEvent } from '../event-record.ts';
import { EVENT_ID, EXTRA_LINES, getDimensionSlot, ORDER } from '../fields.ts';
import { IdTexts } from '../ids.ts';
import type { Line } from '../lines.ts';
import { ALL_BEHAVIORS } from '../model.ts';
import { MONEY_SCALE, multiplyExactly } from '../money.ts';

/** An event for `runMetric`. The default behaviour is `pv`, and the default amount is the lines' price times quantity. */
export interface TestEvent extends Partial<Omit<CleanEvent, 'user' | 'ts' | 'day'>> {
  user: string;
  /** Unix seconds, or ISO 8601 with an offset. */
  ts: number | string;
}

/** What the codes in the batches refer to. `listBatches` fills the first two. */
export interface TestDictionaries {
  userIds: string[];
  eventNames: string[];
  dimensions: readonly string[];
}

/** The events in the order and the form in which a run passes them to a fold. One batch is reused. */
export function* listBatches(events: Iterable<TestEvent>, dictionaries: TestDictionaries): Generator<EventBatch> {
  const [batch, texts] = [new EventBatch(), new IdTexts()];
  const rows = Map.groupBy(events, ({ user }) => user)
    .values()
    .flatMap((group) => {
      const user = dictionaries.userIds.push(group[0].user) - 1;
      const ordered = group.map((event) => ({ event, user, time: getTime(event), behavior: getBehavior(event) }));
      return ordered.sort((a, b) => a.time - b.time || a.behavior - b.behavior);
    })
    .toArray();
  for (const [index, { event, user, time, behavior }] of rows.entries()) {
    const row = batch.size++;
    const name = event.name?.toLowerCase() ?? ALL_BEHAVIORS[behavior];
    if (!dictionaries.eventNames.includes(name)) dictionaries.eventNames.push(name);
    batch.user[row] = user;
    batch.behavior[row] = behavior;
    batch.name[row] = dictionaries.eventNames.indexOf(name);
    batch.ts[row] = Math.floor(time / 1e6);
    batch.fraction[row] = time % 1e6;
    batch.slots[EVENT_ID][row] = texts.encode(event.eventId ?? '');
    batch.slots[ORDER][row] = texts.encode(event.order ?? '');
    for (const [position, dimension] of dictionaries.dimensions.entries())
      batch.slots[getDimensionSlot(position)][row] = texts.encode(event.dimensions?.[dimension] ?? '');
    setLines(batch, row, event, texts);
    if (batch.size < BATCH_ROWS && index < rows.length - 1) continue;
    batch.text = texts.words;
    yield batch;
    batch.size = 0;
    texts.clear();
  }
}

function setLines(batch: EventBatch, row: number, event: TestEvent, texts: IdTexts): void {
  const scale = (value: number) => Math.round(value * MONEY_SCALE);
  const lines = (event.lines ?? [event]).map(
    ({ item = '', category = '', price, quantity = 1 }): Line => [
      item,
      category,
      price === undefined ? null : scale(price),
      scale(quantity),
    ],
  );
  const [[item, category, price, quantity], ...extraLines] = lines;
  batch.item[row] = texts.encode(item);
  batch.category[row] = texts.encode(category);
  batch.slots[EXTRA_LINES][row] = texts.encode(extraLines.length > 0 ? JSON.stringify(extraLines) : '');
  if (!isTransaction(batch.behavior[row])) return;
  const totals = lines.flatMap((line) => (line[2] === null ? [] : multiplyExactly(line[2], line[3])));
  const linesTotal = totals.length > 0 ? totals.reduce((sum, total) => sum + total) : Number.NaN;
  batch.amount[row] = event.amount === undefined ? linesTotal : scale(event.amount);
  batch.price[row] = price ?? Number.NaN;
  batch.quantity[row] = quantity;
}

/** In Unix microseconds. */
function getTime({ ts, microsecond = 0 }: TestEvent): number {
  const seconds = typeof ts === 'number' ? ts : Temporal.Instant.from(ts).epochMilliseconds / 1000;
  if (seconds >= 0 && seconds < 2 ** 32) return Math.round(seconds * 1e6) + microsecond;
  throw new InputError(`The ts of a test event must be Unix seconds from 1970 to 2106, not ${ts}.`);
}

function getBehavior({ behavior = 'pv' }: TestEvent): number {
  if (ALL_BEHAVIORS.includes(behavior)) return ALL_BEHAVIORS.indexOf(behavior);
  throw new InputError(`The behavior of a test event must be one of ${ALL_BEHAVIORS.join(', ')}, not ${behavior}.`);
}
