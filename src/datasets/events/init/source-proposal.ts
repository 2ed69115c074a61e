import type { SniffedFile } from '../../../events/layout/sniff.ts';
import type { RecordMapping } from '../../../events/parse/record-fields.ts';
import type { ProposedBehavior } from './guess-behavior.ts';

/** A column as the config names it. */
export type ConfigColumn = string | string[] | number | { value: string };

/** Where the input keeps its fields. */
export interface SourceProposal {
  /** The built-in source that reads the input, if one does. */
  builtIn?: SniffedFile['match'];
  columns: [field: string, column: ConfigColumn][];
  dimensions: [name: string, column: ConfigColumn][];
  unusedColumns: string[];
  /** How to read the sample by these columns. */
  mapping: RecordMapping;
  guessBehavior(eventName: string): ProposedBehavior;
  /** Every row is a line of an order. */
  isOrderExport?: boolean;
  /** Equal rows are different sales. */
  holdsSeparateSales?: boolean;
  /** The config needs `fillDown`. */
  fillsDown?: boolean;
  /** Prices and amounts are in hundredths of their currency. */
  isInCents?: boolean;
  decisions: string[];
}
