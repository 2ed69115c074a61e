/** The fields that only some sources have, and that cost nothing where they are absent. */
export const OPTIONAL_FIELDS = ['anonymous', 'eventId', 'order', 'currency', 'price', 'quantity', 'amount'] as const;
export type OptionalField = (typeof OPTIONAL_FIELDS)[number];

/** The keys under a source's `columns`. `date` is for a log whose `time` column holds only the time of day. */
export const SOURCE_FIELDS = ['user', 'item', 'category', 'behavior', 'time', 'date', ...OPTIONAL_FIELDS] as const;
export type SourceField = (typeof SOURCE_FIELDS)[number];

/** The fields of a line, of which an event may have several. */
export const LINE_FIELDS = ['item', 'category', 'price', 'quantity'] as const;

export const MAX_DIMENSIONS = 8;

/** A source's field, or a dimension by its index in the settings. */
export type Field = SourceField | `dimension${number}`;

/** A value for some of the fields. */
export type FieldMap<Value> = Partial<Record<Field, Value>>;

// A batch has one column of id codes (see ids.ts) for each slot. The scanner of five columns relies on the first four.
export const USER = 0;
export const ITEM = 1;
export const CATEGORY = 2;
/** The event name as it is written. */
export const RAW_NAME = 3;
/** The event name's code (see `EventSchema.names`). */
export const NAME = 4;
export const ANONYMOUS = 5;
export const EVENT_ID = 6;
export const ORDER = 7;
export const CURRENCY = 8;
export const RAW_PRICE = 9;
export const RAW_QUANTITY = 10;
export const RAW_AMOUNT = 11;
/** The `fileIndex` of the row's file. */
export const FILE = 12;
/** The lines after the first, as JSON (see lines.ts). */
export const EXTRA_LINES = 13;
export const FIRST_DIMENSION = 14;
export const SLOT_COUNT = FIRST_DIMENSION + MAX_DIMENSIONS;

const SLOTS: FieldMap<number> = {
  user: USER,
  item: ITEM,
  category: CATEGORY,
  behavior: RAW_NAME,
  anonymous: ANONYMOUS,
  eventId: EVENT_ID,
  order: ORDER,
  currency: CURRENCY,
  price: RAW_PRICE,
  quantity: RAW_QUANTITY,
  amount: RAW_AMOUNT,
};

/** Whether a field is one of `LINE_FIELDS`. */
export function isLineField(field: string): boolean {
  return (LINE_FIELDS as readonly string[]).includes(field);
}

/** The slot that holds a field's text. The time and the date have none. */
export function getSlot(field: Field): number | undefined {
  return field.startsWith('dimension') ? FIRST_DIMENSION + Number(field.slice('dimension'.length)) : SLOTS[field];
}

/** The name by which users know a field. */
export function getFieldName(field: Field, dimensions: readonly string[]): string {
  return dimensions[(getSlot(field) ?? 0) - FIRST_DIMENSION] ?? field;
}

/** `Object.entries`, with the keys typed as fields. */
export function listFieldEntries<Value>(map: FieldMap<Value>): [Field, Value][] {
  return Object.entries(map) as [Field, Value][];
}

/** The slot of a dimension, by its index in the settings. */
export function getDimensionSlot(index: number): number {
  return FIRST_DIMENSION + index;
}
