import { COMMA } from '../../formats/bytes/ascii.ts';
import { LineBuffer } from '../../formats/bytes/line-buffer.ts';
import { quoteCell } from '../../formats/csv/format.ts';
import type { Step } from '../../mapreduce/step.ts';
import { type EventBatch, isTransaction, MICROSECONDS } from '../batch.ts';
import { LocalClock } from '../clock.ts';
import { CATEGORY, EVENT_ID, EXTRA_LINES, getDimensionSlot, ITEM, ORDER } from '../fields.ts';
import { decodeId, ESCAPED_NUL } from '../ids.ts';
import { ALL_BEHAVIORS } from '../model.ts';
import { type GroupingContext, groupByUser } from './group-by-user.ts';
import { readTaskConfig } from './task-config.ts';

const IS_SPECIAL_BYTE = new Uint8Array(256);
for (const byte of [0, ESCAPED_NUL, ...Buffer.from('",\r\n')]) IS_SPECIAL_BYTE[byte] = 1;

/** A step that writes the kept events as the CSV rows that `templates/sql/events/to-parquet.sql.eta` reads. */
export function exportEvents(): Step {
  return groupByUser({
    reducer(task, context) {
      const { timezone = 'UTC', dimensions = [] } = readTaskConfig(task)?.settings ?? {};
      const clock = new LocalClock(timezone);
      const slots = [
        ITEM,
        CATEGORY,
        EVENT_ID,
        ORDER,
        EXTRA_LINES,
        ...dimensions.map((_, index) => getDimensionSlot(index)),
      ];
      const lines = new LineBuffer((bytes) => task.write(bytes));
      return {
        addEvents(events) {
          clock.localize(events);
          writeRows(lines, events, slots, context);
          lines.flush();
        },
      };
    },
  });
}

/** Writes bytes, since a string for each id would take longer than the rest of the job. */
function writeRows(lines: LineBuffer, events: EventBatch, slots: readonly number[], context: GroupingContext): void {
  const { user, ts, fraction, day, name, behavior, text, size } = events;
  const formatNumber = (value: number) => (Number.isNaN(value) ? '' : value);
  const textBytes = new Uint8Array(text.buffer, text.byteOffset, text.byteLength);
  const nameCells: Buffer[] = [];
  let userCell = Buffer.alloc(0);
  for (let row = 0; row < size; row++) {
    if (row === 0 || user[row] !== user[row - 1])
      userCell = Buffer.from(quoteCell(String(context.getUserId(user[row]))));
    lines.bytes(userCell, 0, userCell.length);
    lines.integer(COMMA, ts[row]);
    lines.integer(COMMA, fraction[row] & MICROSECONDS);
    lines.text(',');
    lines.text(String(day[row]));
    nameCells[name[row]] ??= Buffer.from(`,${quoteCell(context.eventNames[name[row]])},`);
    lines.bytes(nameCells[name[row]], 0, nameCells[name[row]].length);
    lines.text(ALL_BEHAVIORS[behavior[row]]);
    lines.text(
      context.schema.hasMoney && isTransaction(behavior[row])
        ? `,${formatNumber(events.amount[row])},${formatNumber(events.price[row])},${formatNumber(events.quantity[row])}`
        : ',,,',
    );
    for (let index = 0; index < slots.length; index++) {
      const code = events.slots[slots[index]][row];
      if (code >= 0) {
        lines.integer(COMMA, code);
        continue;
      }
      lines.text(',');
      const end = skipPlainBytes(textBytes, 4 * ~code);
      if (textBytes[end] === 0) lines.bytes(textBytes, 4 * ~code, end);
      else lines.text(quoteCell(decodeId(code, text)));
    }
    lines.endLine();
  }
}

/** The offset of the zero that ends an id's text, or of an earlier byte that needs quotes or decoding. */
function skipPlainBytes(bytes: Uint8Array, start: number): number {
  let offset = start;
  while (IS_SPECIAL_BYTE[bytes[offset]] === 0) offset++;
  return offset;
}
