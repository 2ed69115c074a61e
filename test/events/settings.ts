import { createSettings } from '../../src/events/settings.ts';
import { SOURCES } from '../../src/events/sources/built-in.ts';

export const STARTED_AT = 1_750_000_000;

/** The layout of a delimited file without a header. */
export function createDelimitedLayout(separator, width, columns) {
  return {
    format: 'delimited',
    separator,
    width,
    columns,
    columnNames: [],
    constants: {},
    sampleNames: [],
    dataStart: 0,
  };
}

export const FIVE_COLUMN_LAYOUT = createDelimitedLayout(',', 5, {
  user: 0,
  item: 1,
  category: 2,
  behavior: 3,
  time: 4,
});

/** The generic source's settings for a layout. */
export function createGenericSettings(layout, overrides = {}) {
  return createSettings('generic', SOURCES.generic, overrides, STARTED_AT, [layout]);
}
