// The hottest loop: lines of three short integers, the name of a behaviour and a ten-digit time.
import { COMMA, CR, LF } from '../../formats/bytes/ascii.ts';

import {
  bytesBefore,
  eightOrNineDigits,
  fourDigits,
  leadingDigits,
  nonDigits,
  POWERS,
  tenDigits,
  ZEROS,
} from '../../formats/bytes/words.ts';
import { BATCH_ROWS } from '../batch.ts';
import { OWN_NAME_CODES, type RawRows } from './raw-rows.ts';
import type { Lines } from './scan.ts';

const [PV_CODE, CART_CODE, FAV_CODE, BUY_CODE] = OWN_NAME_CODES;
const [PV_TEXT, CART_TEXT, FAV_TEXT, BUY_TEXT] = ['pv,\0', 'cart', 'fav,', 'buy,'].map((text) =>
  Buffer.from(text).readInt32LE(),
);

/** Does what `scanLines` does for the five-column layout's commonest lines, in half the time. */
export function scanShortLines({ bytes, view, end }: Lines, from: number, { batch, starts }: RawRows): number {
  const { cells, ts } = batch;
  let row = batch.size;
  let start = from;
  line: while (start < end && row < BATCH_ROWS) {
    let offset = start;
    let cell = row;
    for (; cell < 3 * BATCH_ROWS; cell += BATCH_ROWS) {
      const first = view.getInt32(offset, true) ^ ZEROS;
      const second = view.getInt32(offset + 4, true) ^ ZEROS;
      let digits: number;
      if (nonDigits(first) !== 0) {
        digits = bytesBefore(nonDigits(first));
        if (digits === 0) break line;
        cells[cell] = leadingDigits(first, digits);
      } else if (nonDigits(second) === 0) {
        digits = (bytes[offset + 8] ^ 0x30) < 10 ? 9 : 8;
        cells[cell] = eightOrNineDigits(first, second, bytes[offset + 8] ^ 0x30);
      } else {
        const more = bytesBefore(nonDigits(second));
        digits = more + 4;
        cells[cell] = Math.imul(fourDigits(first), POWERS[more]) + leadingDigits(second, more);
      }
      offset = (offset + digits + 1) | 0;
      if (bytes[offset - 1] !== COMMA || (first & 0xff) === 0) break line;
    }
    const word = view.getInt32(offset, true);
    if ((word & 0xffffff) === PV_TEXT) {
      cells[cell] = PV_CODE;
      offset += 3;
    } else if (word === FAV_TEXT || word === BUY_TEXT) {
      cells[cell] = word === FAV_TEXT ? FAV_CODE : BUY_CODE;
      offset += 4;
    } else {
      if (word !== CART_TEXT || bytes[offset + 4] !== COMMA) break;
      cells[cell] = CART_CODE;
      offset += 5;
    }
    const seconds = tenDigits(view, offset);
    if (seconds < 0) break;
    offset += 10;
    if (bytes[offset] === CR) offset++;
    if (bytes[offset] !== LF) break;
    ts[row] = seconds;
    starts[row++] = start;
    batch.size = row;
    start = offset + 1;
  }
  return start;
}
