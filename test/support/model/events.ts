import { groupBy, sortBy } from './collections.ts';
import { parseRecord } from './rows.ts';

const REJECTIONS = ['malformed', 'anonymous', 'ignored', 'unknown_behavior', 'bad_time', 'outside_window'];
const BEHAVIOR_ORDER = ['pv', 'cart', 'fav', 'buy', 'refund', 'other'];

/**
 * Returns the row counts by status (`rows`), the `valid` rows with their users resolved, the kept `events` in time
 * order, and the `unattributed` rows: anonymous, but otherwise valid.
 */
export function classifyRecords(records, settings) {
  const rows = records.map((record) => parseRecord(record, settings));
  const selectStatus = (status) => rows.filter((row) => row.status === status);
  const valid = sortBy(resolveUsers(selectStatus('valid')), getPrecedence);
  const events = settings.deduplicate === false ? valid : removeDuplicates(valid);
  return {
    rows: {
      read: rows.length,
      ...Object.fromEntries(REJECTIONS.map((status) => [status, selectStatus(status).length])),
      duplicate: valid.length - events.length,
      kept: events.length,
    },
    valid,
    events,
    unattributed: selectStatus('anonymous').filter((row) => row.statusWithId === 'valid'),
  };
}

function resolveUsers(rows) {
  const links = sortBy(
    rows.filter(({ user }) => user !== null),
    ({ micros, user }) => [micros, user],
  );
  const linksByDevice = Map.groupBy(links, ({ anonymous }) => anonymous);
  return rows.map((row) => ({
    ...row,
    user: row.user ?? linksByDevice.get(row.anonymous)?.[0].user ?? `anon:${row.anonymous}`,
  }));
}

/** Of several copies, the one with the smallest precedence is kept. */
function getPrecedence({ micros, behavior, name, amount, order, eventId, dimensions, lines }) {
  const [line] = lines;
  const listValues = (field) => [...lines.flatMap((each) => [true, each[field]]), false];
  return [
    ...[micros, line.category === null, line.category, BEHAVIOR_ORDER.indexOf(behavior), name, amount],
    ...[order, eventId, line.item, ...Object.values(dimensions), line.price, line.quantity],
    ...['item', 'category', 'price', 'quantity'].flatMap(listValues),
  ];
}

function removeDuplicates(rows) {
  const distinctEvents = keepFirstOfEachKey(rows, (row) => {
    const { user, eventId, name, behavior, micros, order, amount, lines } = row;
    if (eventId !== null) return [user, eventId, lines[0].item];
    // The behaviour carries the sign of a purchase's amount.
    return row.hasSeconds ? [user, name, lines[0].item, micros, order, behavior, amount] : undefined;
  });
  return keepFirstOfEachKey(distinctEvents, ({ user, behavior, order, amount, lines }) =>
    behavior === 'buy' && order !== null ? [user, order, lines[0].item, amount] : undefined,
  );
}

/** Rows whose key is undefined are all kept. */
function keepFirstOfEachKey(rows, getKey) {
  const copies = new Set(groupBy(rows.filter(getKey), getKey).flatMap((group) => group.slice(1)));
  return rows.filter((row) => !copies.has(row));
}
