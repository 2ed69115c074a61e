import type { Step } from '../../mapreduce/step.ts';
import { getMicroseconds, WITHOUT_SECONDS } from '../batch.ts';
import { ERASED_NAME } from '../erasure/erasure.ts';
import * as slots from '../fields.ts';
import { decodeId } from '../ids.ts';
import { isErasedReason } from '../model.ts';
import { NumberReader } from '../parse/numbers.ts';
import type { RawLine, RawRows } from '../parse/raw-rows.ts';
import { UNREADABLE } from '../parse/time.ts';
import { createEventMapper } from './event-mapper.ts';

/** A step that writes each data row of any layout as a JSON line with fixed keys. It rejects nothing, and only respells times and numbers. */
export function normalizeEvents(): Step {
  return {
    mapper: (task) =>
      createEventMapper(task, ({ settings }) => ({
        addRawRows(rows) {
          let lines = '';
          for (let row = 0; row < rows.batch.size; row++)
            lines += `${JSON.stringify(describeRow(rows, row, settings.dimensions))}\n`;
          task.write(lines);
        },
      })),
  };
}

function describeRow({ batch, details }: RawRows, row: number, dimensions: readonly string[]): object {
  const { malformed, extraLines = [] } = details.get(row) ?? {};
  const file_index = batch.slots[slots.FILE][row];
  if (isErasedReason(malformed)) return { file_index, user: ERASED_NAME, name: ERASED_NAME, lines: [{}] };
  if (malformed) return { file_index, malformed: true };
  const readSlot = (slot: number): string => decodeId(batch.slots[slot][row], batch.text);
  const firstLine = [slots.ITEM, slots.CATEGORY, slots.RAW_PRICE, slots.RAW_QUANTITY].map(readSlot) as RawLine;
  return {
    file_index,
    user: readSlot(slots.USER),
    anonymous: readSlot(slots.ANONYMOUS),
    name: readSlot(slots.RAW_NAME),
    micros: batch.ts[row] === UNREADABLE ? null : getMicroseconds(batch, row),
    has_seconds: (batch.fraction[row] & WITHOUT_SECONDS) === 0,
    event_id: readSlot(slots.EVENT_ID),
    order: readSlot(slots.ORDER),
    currency: readSlot(slots.CURRENCY),
    amount: respellNumber(readSlot(slots.RAW_AMOUNT)),
    lines: [firstLine, ...extraLines].map(([item, category, price, quantity]) => {
      return { item, category, price: respellNumber(price), quantity: respellNumber(quantity) };
    }),
    dimensions: dimensions.map((_, index) => readSlot(slots.FIRST_DIMENSION + index)),
  };
}

/** An ambiguous number stays as it is: the tables' job has refused it if it is on a purchase, and elsewhere it is not read. */
function respellNumber(text: string): string {
  try {
    return text && (new NumberReader().normalize(text) ?? text);
  } catch {
    return text;
  }
}
