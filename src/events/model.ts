import type { Erasure } from './erasure/erasure.ts';
import type { OptionalField } from './fields.ts';

/** The behaviours that tables have a column for, in the order of those columns. */
export const BEHAVIORS = ['pv', 'cart', 'fav', 'buy'] as const;
export type Behavior = (typeof BEHAVIORS)[number];

/** All that an event name can map to. A batch holds a behaviour as its index in this list. */
export const ALL_BEHAVIORS = [...BEHAVIORS, 'refund', 'other'] as const;
export type AnyBehavior = (typeof ALL_BEHAVIORS)[number];

export const PV = 0;
export const CART = 1;
export const FAV = 2;
export const BUY = 3;
export const REFUND = 4;

/** The key under `behaviors` that stands for every event name not listed. */
export const ANY_NAME = '*';

/** The statuses of rows that are rejected as they are read. A row has the first that fits. */
export const REJECTIONS = [
  'malformed',
  'anonymous',
  'ignored',
  'unknown_behavior',
  'bad_time',
  'outside_window',
] as const;
export type Rejection = (typeof REJECTIONS)[number];

/** Every data row has exactly one of these. */
export const ROW_STATUSES = [...REJECTIONS, 'duplicate', 'kept'] as const;
export type RowStatus = (typeof ROW_STATUSES)[number];

/** Why a row is not kept: the status that follows from it, and a description for messages. */
export const REASONS = {
  field_count: ['malformed', 'wrong number of fields'],
  open_quote: ['malformed', 'a quote is not closed'],
  invalid_json: ['malformed', 'invalid JSON in the line or in a mapped cell'],
  invalid_text: ['malformed', 'invalid Unicode in a mapped field; see "encoding"'],
  nested_value: ['malformed', 'an object or array where one value is expected'],
  unreadable_number: ['malformed', 'unreadable price, quantity or amount'],
  no_id: ['anonymous', 'neither a user id nor an anonymous id'],
  ignored_name: ['ignored', 'event name listed under ignored'],
  erased: ['ignored', 'row of an erased person'],
  erased_new_device: ['ignored', 'row of an erased person, with an anonymous id that is not yet listed'],
  unknown_name: ['unknown_behavior', 'event name not listed under behaviors'],
  unreadable_time: ['bad_time', 'unreadable time'],
  time_too_early: ['bad_time', 'time before 2000-01-01, or before --from if that is earlier'],
  time_in_future: ['bad_time', 'time more than a day after the start of the run'],
  outside_window: ['outside_window', 'day outside --from..--to'],
  same_event: ['duplicate', 'same event name, item, time, order id and amount as another row'],
  same_event_id: ['duplicate', 'same event id and item as another row'],
  same_order_line: ['duplicate', 'same order id, item and amount as another purchase'],
} as const satisfies Record<string, readonly [RowStatus, string]>;
export type Reason = keyof typeof REASONS;

/** Whether a row is rejected because it belongs to an erased person. Such a row has no sample. */
export function isErasedReason(reason: Reason | undefined): boolean {
  return reason === 'erased' || reason === 'erased_new_device';
}

/** A funnel from the config. Each step is a list of event names in lower case. */
export interface FunnelSettings {
  name: string;
  steps: string[][];
  withinSeconds?: number;
  sameItem: boolean;
  /** The name of a dimension. */
  by?: string;
}

/** What the driver chooses once, and passes to every task and every engine. */
export interface EventSettings {
  source: string;
  timezone: string;
  /** The zone of the times that are written without an offset, where that is not `timezone`. */
  inputTimezone?: string;
  /** The window's first and last local day, as YYYY-MM-DD. */
  from?: string;
  to?: string;
  /** The run's start in Unix seconds. */
  startedAt: number;
  /** By event name in lower case, or by `ANY_NAME`. */
  behaviors: Record<string, AnyBehavior>;
  ignored: string[];
  /** `auto`, `day-first`, `month-first`, or a pattern such as `dd/MMM/yyyy:HH:mm:ss xx`. */
  timeFormat: string;
  encoding?: string;
  deduplicate: boolean;
  /** See `OrderFiller`. */
  fillDown?: boolean;
  /** In lower case. The empty string is always null. */
  nullValues: string[];
  /** The factor of each currency, by its code in upper case. */
  rates?: Record<string, number>;
  /** The dimensions' names. */
  dimensions: string[];
  /** The optional fields that the input has. */
  fields: OptionalField[];
  sessionTimeoutSeconds: number;
  funnels: FunnelSettings[];
  /** Absent if nobody is erased. */
  erasure?: Erasure;
}

/** Whether purchases have amounts. */
export function hasMoney({ fields }: Pick<EventSettings, 'fields'>): boolean {
  return fields.includes('price') || fields.includes('amount');
}

/** One file's row counts. Duplicates span files, so `valid` is counted before they are removed. */
export interface FileRows extends Record<Rejection, number> {
  file: string;
  /** Counted apart from the parser that assigns the statuses. */
  read: number;
  valid: number;
  /** Rows that took more than splitting at the separator: quotes, padding, or a time that is not whole seconds. */
  irregular: number;
  /** The first distinct unknown event names, with their counts. */
  unknownWords: [name: string, rowCount: number][];
}

/** Copies of one event id and item that differ in event name, category or amount. */
export interface Conflicts {
  rowCount: number;
  /** The first few. */
  examples: { eventId: string; keptFile: string; droppedFile: string; storeKey?: number }[];
}

/** The contents of a run's `accounting.json`. The optional entries are absent from the files of version 0.1. */
export interface Accounting {
  rows: Record<RowStatus | 'read', number>;
  files: FileRows[];
  /** The rows that were not kept, by reason. */
  reasons?: Partial<Record<Reason, number>>;
  /** Each behaviour's kept events, and its rows that are `malformed` or `bad_time`. */
  behaviors?: Record<AnyBehavior, { kept: number; unreadable: number }>;
  /** The kept events' lines that have a category, counted apart from the table `categories`. */
  categoryLines?: Record<Behavior, number>;
  conflicts?: Conflicts;
}
