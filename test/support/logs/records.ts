import * as fc from 'fast-check';
import { RATES } from './settings.ts';
import { generateTimes, timeFormatLists } from './times.ts';
import { generateIdList, NULL_CELLS, QUOTED_IDS, UNQUOTED_IDS, withRareValues } from './values.ts';

const NAMES = ['view', 'view', 'view', 'add', 'add', 'like', 'purchase', 'purchase', 'purchase', 'return', 'search'];
const RARE_NAMES = ['Page View', ' PURCHASE ', 'order', 'remove', '', 'Größe', '=sum', 'a,"b"', 'constructor'];
const PRICES = ['', '5', '5', '5.00', '19.99', '0', '0.005', '0.00005', '2.34565', '-5', '-0.00495'];
const QUANTITIES = ['', '', '1', '1', '2', '0', '1.5', '0.33335', '-1'];
const RARE_NUMBERS = ['null', 'N/A', ' 7 ', 'free', '900000000000', '9876543210.9999', '-1234567890.3456'];
const DIMENSION_VALUES = ['', 'mobile', 'mobile', 'Web', ' Web ', 'NA', '01.0', '(none)', '!', '-x', 'a,\n"b"', 'é'];
const LINE_FIELDS = ['item', 'category', 'price', 'quantity'];
const MAX_ID_COUNTS = { user: 10, anonymous: 8, eventId: 30, order: 6, item: 4, category: 4 };

/** Generates the model's records for `settings`. With `isMultiLine`, an event has up to three lines. */
export function generateRecords(transition, settings, isMultiLine) {
  const ids = [...UNQUOTED_IDS, ...QUOTED_IDS];
  const idLists = fc.record(mapValues(MAX_ID_COUNTS, (maxLength) => generateIdList(ids, maxLength)));
  return fc.tuple(idLists, timeFormatLists).chain(([lists, timeFormats]) => {
    const cells = generateCells(lists, generateTimes(transition, timeFormats), settings);
    const line = fc.record(Object.fromEntries(Object.entries(cells).filter(([key]) => LINE_FIELDS.includes(key))));
    const entry = fc.record({
      cells: fc.record(cells),
      copyOf: fc.option(fc.nat(), { freq: 2 }),
      changedFields: fc.subarray(Object.keys(cells), { maxLength: 3 }),
      isMalformed: withRareValues(fc.constant(false), [true], 50),
    });
    return fc
      .tuple(
        fc.array(entry, { minLength: 30, maxLength: 120, size: 'max' }),
        fc.array(fc.array(line, { maxLength: isMultiLine ? 2 : 0 }), { minLength: 3, maxLength: 3 }),
      )
      .map(([entries, extraLineLists]) =>
        entries.map((entry, index) => createRecord(entry, entries, extraLineLists[index % extraLineLists.length])),
      );
  });
}

/** Returns the generator of each cell that the source has. */
function generateCells(idLists, time, { fields, dimensions }) {
  const generateId = (field, nullFrequency) =>
    withRareValues(fc.constantFrom(...idLists[field]), NULL_CELLS, nullFrequency);
  const generateNumber = (values) => withRareValues(fc.constantFrom(...values), RARE_NUMBERS, 40);
  const optionalCells = {
    user: generateId('user', fields.includes('anonymous') ? 2 : 10),
    anonymous: generateId('anonymous', 5),
    eventId: generateId('eventId', 2),
    order: generateId('order', 3),
    item: generateId('item', 6),
    category: generateId('category', 6),
    price: generateNumber(PRICES),
    quantity: generateNumber(QUANTITIES),
    amount: generateNumber(['', '', '', '', '', ...PRICES]),
    currency: fc.constantFrom('', 'usd', ...Object.keys(RATES)),
  };
  return {
    name: withRareValues(fc.constantFrom(...NAMES), RARE_NAMES, 8),
    time,
    ...Object.fromEntries(fields.map((field) => [field, optionalCells[field]])),
    ...Object.fromEntries(dimensions.map((name) => [name, fc.constantFrom(...DIMENSION_VALUES)])),
  };
}

/** An entry with `copyOf` is another entry with only `changedFields` replaced, which makes near duplicates. */
function createRecord({ cells: ownCells, copyOf, changedFields, isMalformed }, entries, extraLines) {
  const original = copyOf === null ? ownCells : entries[copyOf % entries.length].cells;
  const cells = mapValues(original, (cell, field) => (changedFields.includes(field) ? ownCells[field] : cell));
  const { item, category, price, quantity, device, country, ...eventCells } = cells;
  return {
    ...eventCells,
    isMalformed,
    lines: [{ item, category, price, quantity }, ...extraLines],
    dimensions: { device, country },
  };
}

const mapValues = (object, convert) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, convert(value, key)]));
