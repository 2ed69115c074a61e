import { InputError } from '../../support/errors.ts';
import { formatCount } from '../../support/format.ts';
import type { EventBatch } from '../batch.ts';
import type { Entry, Fold, FoldContext } from '../metrics/metric.ts';
import type { MetricDefinition } from './definition.ts';
import { createMetricError } from './errors.ts';
import { EventBuffer, type ViewedColumns } from './event-buffer.ts';
import { EventViews } from './event-views.ts';

/** `mapUser` gets an array, so all of one user's events are in memory at once. */
const MAX_USER_EVENTS = 2_000_000;

/** Receives the rows that `mapUser` emits. */
export interface RowSink {
  startUser?(user: number): void;
  addRow(row: unknown): void;
  listEntries(): Iterable<Entry>;
  getBytes(): number;
}

/** Cuts batches into users, and calls a definition's `mapUser` for each. */
export class UserFold implements Fold {
  readonly #definition: MetricDefinition;
  readonly #context: FoldContext;
  readonly #sink: RowSink;
  readonly #views: EventViews;
  /** The events of `#bufferedUser`, who was the last of the previous batch. */
  readonly #buffer: EventBuffer;
  #bufferedUser = -1;
  readonly #emit = (row: unknown): void => this.#sink.addRow(row);

  constructor(definition: MetricDefinition, context: FoldContext, sink: RowSink) {
    this.#definition = definition;
    this.#context = context;
    this.#sink = sink;
    this.#views = new EventViews(context);
    this.#buffer = new EventBuffer(context.settings.dimensions.length);
  }

  addEvents(events: EventBatch): void {
    const { user: users, size } = events;
    for (let start = 0, end = 0; start < size; start = end) {
      const user = users[start];
      while (end < size && users[end] === user) end++;
      if (user !== this.#bufferedUser) this.endUsers();
      if (end === size || this.#buffer.size > 0) this.#bufferRows(events, start, end);
      else this.#mapUser(user, events, start, end);
    }
  }

  endUsers(): void {
    const buffer = this.#buffer;
    if (buffer.size === 0) return;
    this.#mapUser(this.#bufferedUser, buffer.columns, 0, buffer.size);
    buffer.clear();
  }

  listEntries(): Iterable<Entry> {
    return this.#sink.listEntries();
  }

  getBytes(): number {
    return this.#sink.getBytes();
  }

  #bufferRows(events: EventBatch, start: number, end: number): void {
    this.#bufferedUser = events.user[start];
    this.#buffer.append(events, start, end);
    if (this.#buffer.size <= MAX_USER_EVENTS) return;
    const message = `The user has over ${formatCount(MAX_USER_EVENTS)} events, which is the limit of mapUser. A Metric with its own createFold has no limit.`;
    throw this.#createError(new InputError(message), this.#bufferedUser);
  }

  #mapUser(user: number, columns: ViewedColumns, start: number, end: number): void {
    const events = this.#views.select(user, columns, start, end);
    this.#sink.startUser?.(user);
    try {
      const result: unknown = this.#definition.mapUser(events, this.#emit, this.#context.settings);
      if (typeof result === 'object' && result !== null) rejectResult(result);
    } catch (error) {
      throw this.#createError(error, user);
    }
  }

  #createError(cause: unknown, user: number): Error {
    const id = JSON.stringify(String(this.#context.getUserId(user)).slice(0, 200));
    return createMetricError(this.#definition.name, `for the user ${id}`, cause);
  }
}

function rejectResult(result: object): never {
  // An unhandled rejection would end the task before this error is reported.
  if (result instanceof Promise) result.catch(() => {});
  throw new InputError('mapUser must pass its rows to emit. It cannot return them, be async or be a generator.');
}
