import type { Columns, ColumnType } from '../../tables/definition.ts';
import type { CleanEvent, EventLine } from '../event-record.ts';
import type { Metric } from '../metrics/metric.ts';
import type { EventSettings } from '../model.ts';

/** A kept event. The object is reused after `mapUser` returns, so copy it with `{ ...event }` to keep it longer. */
export interface MetricEvent extends Readonly<CleanEvent> {
  /** At least one. */
  readonly lines: EventLine[];
  readonly dimensions: Readonly<Record<string, string>>;
}

type Value<Type extends ColumnType> = Type extends 'text' | 'day' ? string : Type extends 'boolean' ? boolean : number;
type SummedName<C extends Columns> = {
  [N in keyof C]: C[N] extends 'count' | 'money' | 'quantity' ? N : never;
}[keyof C];
type OptionalCells<C extends Columns, Name extends keyof C> = { [N in Name]?: Value<C[N]> | null };

/** A row with JavaScript values. Money is in units of the currency. */
export type MetricRow<C extends Columns = Columns, Name extends keyof C = keyof C> = { [N in Name]: Value<C[N]> };

/** The report's chart of a table: bars of the largest values by key, or lines over a key of one column. */
export type MetricChart<Name = string> = { title?: string } & (
  | { kind: 'bars'; column: Name }
  | { kind: 'trend'; columns: readonly Name[] }
);

interface BaseDefinition<C extends Columns, Key extends keyof C> {
  /** The table's name in SQL. */
  name: string;
  columns: C;
  /** The columns that identify a row. */
  key: readonly Key[];
  /** Conditions by name. A row that fails one stops publishing. An empty cell is null, or '' in a text column. */
  checks?: Record<string, (row: MetricRow<C>) => boolean>;
  /** As `checks`, but a failure is only reported. */
  warnings?: Record<string, (row: MetricRow<C>) => boolean>;
  chart?: MetricChart<keyof C>;
}

/** A table whose rows are sums over users. */
export interface SumDefinition<C extends Columns = Columns, Key extends keyof C = keyof C>
  extends BaseDefinition<C, Key> {
  userColumn?: undefined;
  /** Gets one user's events in time order. The emitted rows with equal keys are added up exactly. */
  mapUser(
    events: MetricEvent[],
    emit: (row: MetricRow<C, Key> & OptionalCells<C, Exclude<SummedName<C>, Key>>) => void,
    settings: EventSettings,
  ): void;
  /** Gets all summed rows in the order of their keys, and returns the table's rows. */
  finish?(rows: MetricRow<C, Key | SummedName<C>>[]): Iterable<OptionalCells<C, keyof C>>;
}

/** A table in which each row belongs to one user. */
export interface PerUserDefinition<C extends Columns = Columns, Key extends keyof C = keyof C>
  extends BaseDefinition<C, Key> {
  /** The first column, which is filled with the user's id. */
  userColumn: Key;
  /** Gets one user's events in time order, and emits that user's rows. */
  mapUser(events: MetricEvent[], emit: (row: OptionalCells<C, keyof C>) => void, settings: EventSettings): void;
}

export type MetricDefinition = SumDefinition | PerUserDefinition;

/** What a file under `metrics` in the config exports. */
export type UserMetric = Metric & {
  chart?: MetricChart;
  userColumn?: string;
  /** What is verified as the rows are written, so that the gate need not read the table for it. */
  guarantees?: { validCells: boolean; uniqueKeys: boolean };
};
