import * as fc from 'fast-check';
import { generateIdList, NULL_CELLS, UNQUOTED_IDS, withRareValues } from './values.ts';

const RARE_NAMES = ['PV', 'Buy', 'remove_from_cart', 'carts', 'p', '', '1'];
const RARE_TIMES = ['', 'soon', '-5', '946684799', '946684800', '2147483648', '9999999999'];
const MALFORMED_ROWS = [['1', '2', '3', 'pv'], ['1', '2', '3', 'pv', '1600000000', '6'], ['7']];

/** Generates five-column rows near the Unix time `instant`: mostly valid, with many duplicates and equal times. */
export function generateFiveColumnRows(instant) {
  const offsets = fc.oneof(
    fc.integer({ min: -2, max: 2 }),
    fc.integer({ min: -120, max: 3700 }),
    fc.integer({ min: -300_000, max: 300_000 }),
  );
  return fc.tuple(...[20, 4, 5].map((maxLength) => generateIdList(UNQUOTED_IDS, maxLength))).chain((idLists) => {
    const row = fc.tuple(
      ...idLists.map((ids) => withRareValues(fc.constantFrom(...ids), [...NULL_CELLS, 'in"ch', 'a\u0001', 'x\u007f'])),
      withRareValues(fc.constantFrom('pv', 'pv', 'cart', 'fav', 'buy', 'buy'), RARE_NAMES),
      withRareValues(
        offsets.map((seconds) => String(instant + seconds)),
        RARE_TIMES,
      ),
    );
    return fc.array(withRareValues(row, MALFORMED_ROWS), { minLength: 20, maxLength: 400, size: 'max' });
  });
}

/** Joins rows of cells with commas, without quoting. */
export const formatRows = (rows, lineEnd = '\n') => rows.map((cells) => cells.join() + lineEnd).join('');
