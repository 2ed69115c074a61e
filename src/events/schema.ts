import { CATEGORY, EVENT_ID, EXTRA_LINES, FILE, FIRST_DIMENSION, ITEM, NAME, ORDER } from './fields.ts';
import type { Layout } from './layout/layout.ts';
import { ANY_NAME, BEHAVIORS, type EventSettings, hasMoney } from './model.ts';

/** What the rows of one run hold between the mapper and the metrics. It is plain JSON. */
export interface EventSchema {
  /**
   * The listed event names. A name's code is its index here, and the first four are the usual name of each of
   * `BEHAVIORS`, so that a compact row needs to store only the behaviour.
   */
  names: string[];
  /** The slots that a wide row stores after its time and user, in order. */
  slots: number[];
  /** Purchases and refunds also store their amount, price and quantity. */
  hasMoney: boolean;
  hasAnonymousIds: boolean;
  /** Whether the 16-byte row can hold an event that has a usual name and a time in whole seconds. */
  allowsCompactRows: boolean;
  deduplicate: boolean;
}

/** The schema for the files of these layouts. */
export function createSchema(settings: EventSettings, layouts: readonly Layout[]): EventSchema {
  const { fields, dimensions, behaviors, deduplicate } = settings;
  const optionalSlots = [
    fields.includes('eventId') ? [EVENT_ID] : [],
    fields.includes('order') ? [ORDER] : [],
    layouts.some((layout) => layout.mayHaveSeveralLines) ? [EXTRA_LINES] : [],
    dimensions.map((_, index) => FIRST_DIMENSION + index),
  ].flat();
  const listedNames = Object.keys(behaviors).filter((name) => name !== ANY_NAME);
  const namesByFrequency = [...layouts.flatMap((layout) => layout.sampleNames), ...listedNames];
  const usualNames = BEHAVIORS.map((behavior) => namesByFrequency.find((name) => behaviors[name] === behavior) ?? '');
  return {
    names: [...usualNames, ...listedNames.filter((name) => !usualNames.includes(name))],
    slots: [ITEM, CATEGORY, NAME, FILE, ...optionalSlots],
    hasMoney: hasMoney(settings),
    hasAnonymousIds: fields.includes('anonymous'),
    allowsCompactRows: optionalSlots.length === 0 && !hasMoney(settings) && !fields.includes('anonymous'),
    deduplicate,
  };
}
