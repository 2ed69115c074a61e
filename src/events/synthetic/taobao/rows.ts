import { writeDigits } from '../../../formats/bytes/digits.ts';
import { type IdWriter, MAX_ID_BYTES } from '../ids.ts';
import { getQuantile, randomFraction, randomInt32 } from '../random.ts';
import {
  BEHAVIOR_BOUNDS,
  CATEGORY_RANK,
  DAY_SECONDS,
  FIRST_SECOND,
  INVALID_TIME_SHARE,
  ITEM_RANK,
  ITEMS,
} from './shape.ts';
import { RECORD_LENGTH } from './timestamps.ts';

const BEHAVIORS = ['pv', 'cart', 'fav', 'buy'];
const MAX_ROW_BYTES = 3 * MAX_ID_BYTES + 24;
const [COMMA, MINUS, NEWLINE, USER, ITEM, CATEGORY] = Buffer.from(',-\nuic');
const BEHAVIOR_NAMES = Uint32Array.from(BEHAVIORS, (name) => Buffer.from(name.padEnd(4)).readUInt32BE());
const BEHAVIOR_NAME_LENGTHS = Uint8Array.from(BEHAVIORS, (name) => name.length);
const [PV_BOUND, CART_BOUND, FAV_BOUND] = BEHAVIOR_BOUNDS;

/** Formats event records as lines of the five-column layout. */
export function formatRows(records: Int32Array, writeId: IdWriter): Buffer {
  const bytes = Buffer.allocUnsafeSlow((records.length / RECORD_LENGTH) * MAX_ROW_BYTES);
  const view = new DataView(bytes.buffer);
  let offset = 0;
  for (let record = 0; record < records.length; record += RECORD_LENGTH) {
    const key = records[record + 2];
    const item = getQuantile(ITEM_RANK, randomFraction(key, 2)) | 0;
    const category = getQuantile(CATEGORY_RANK, randomFraction(item, 0)) | 0;
    const behaviorDraw = randomFraction(key, 3);
    const behavior = behaviorDraw < PV_BOUND ? 0 : behaviorDraw < CART_BOUND ? 1 : behaviorDraw < FAV_BOUND ? 2 : 3;
    const time = randomFraction(key, 4) < INVALID_TIME_SHARE ? getInvalidTime(key) : records[record + 1];

    offset = writeId(view, offset, records[record], USER);
    bytes[offset++] = COMMA;
    offset = writeId(view, offset, hashRank(item), ITEM);
    bytes[offset++] = COMMA;
    offset = writeId(view, offset, hashRank(category), CATEGORY);
    bytes[offset++] = COMMA;
    view.setUint32(offset, BEHAVIOR_NAMES[behavior]);
    offset += BEHAVIOR_NAME_LENGTHS[behavior];
    bytes[offset++] = COMMA;
    if (time < 0) bytes[offset++] = MINUS;
    offset = writeDigits(view, offset, Math.abs(time));
    bytes[offset++] = NEWLINE;
  }
  return bytes.subarray(0, offset);
}

/** Maps each rank to a distinct id, so that popular ids are no shorter than the others. */
function hashRank(rank: number): number {
  return (Math.imul(rank + 1, 2_654_435_761) & (ITEMS - 1)) + 1;
}

/** Returns a time up to three days before the window or, in 5% of cases, any time from 1901 to 2038. */
function getInvalidTime(key: number): number {
  if (randomFraction(key, 5) < 0.05) return randomInt32(key, 6) | 1;
  return FIRST_SECOND - 1 - ((randomFraction(key, 6) * 3 * DAY_SECONDS) | 0);
}
