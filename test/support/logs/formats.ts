// Writes the model's records and settings as a user's files and config.
import { quoteCell } from '../model/tables.ts';

const COLUMN_NAMES = {
  ...{
    user: 'customer',
    anonymous: 'cookie',
    name: 'action',
    time: 'sent_at',
    eventId: 'message_id',
    order: 'order_id',
  },
  ...{
    currency: 'currency',
    amount: 'total',
    item: 'item_id',
    category: 'item_category',
    price: 'price',
    quantity: 'quantity',
  },
  ...{ device: 'device', country: 'country' },
};
const LINE_FIELDS = ['item', 'category', 'price', 'quantity'];
const JSON_NUMBER = /^-?(0|[1-9]\d*)(\.\d+)?$/;

/** The file formats. In `nested`, the lines are in the array `items`, and the dimensions in the object `context`. */
export const FORMATS = {
  csv: (records, settings) => formatCsv(records, settings, quoteCell, '\n'),
  quotedCsv: (records, settings) => formatCsv(records, settings, (cell) => `"${cell.replaceAll('"', '""')}"`, '\r\n'),
  jsonLines: (records, settings) =>
    formatJsonLines(records, (record) => toJsonObject(flattenRecord(record), listFields(settings))),
  nested: (records, settings) => formatJsonLines(records, (record) => toNestedObject(record, settings)),
};

/** Returns the `millrace.yaml` content that reads `format` under `settings`. */
export function createConfig(settings, format) {
  const { timezone, from, to, deduplicate, nullValues, rates, behaviors, ignored } = settings;
  const getColumn = (field) => {
    const parent = LINE_FIELDS.includes(field) ? 'items.' : settings.dimensions.includes(field) ? 'context.' : '';
    return (format === 'nested' ? parent : '') + COLUMN_NAMES[field];
  };
  const mapColumns = (fields) => Object.fromEntries(fields.map((field) => [field, getColumn(field)]));
  const columns = { behavior: getColumn('name'), ...mapColumns(['time', ...settings.fields]) };
  const funnels = settings.funnels.map(({ name, withinSeconds, ...funnel }) => [
    name,
    { ...funnel, within: formatDuration(withinSeconds) },
  ]);
  return {
    ...{ timezone, from, to, deduplicate, nullValues, rates },
    source: 'test',
    sources: { test: { columns, behaviors, ignored } },
    dimensions: mapColumns(settings.dimensions),
    sessionTimeout: formatDuration(settings.sessionTimeoutSeconds),
    funnels: Object.fromEntries(funnels),
  };
}

const formatDuration = (seconds) => seconds && `${seconds / 60}m`;
const listFields = ({ fields, dimensions }) => [...fields, 'time', ...dimensions, 'name'];
const flattenRecord = (record) => ({ ...record, ...record.lines[0], ...record.dimensions });

function formatCsv(records, settings, formatCell, lineEnd) {
  const fields = listFields(settings);
  const rows = records.map((record) =>
    record.isMalformed ? ['truncated'] : fields.map((field) => flattenRecord(record)[field]),
  );
  return [fields.map((field) => COLUMN_NAMES[field]), ...rows]
    .map((cells) => cells.map(formatCell).join() + lineEnd)
    .join('');
}

function formatJsonLines(records, toObject) {
  return records
    .map((record) => `${record.isMalformed ? '{"truncated":' : JSON.stringify(toObject(record))}\n`)
    .join('');
}

function toNestedObject(record, { fields, dimensions }) {
  const { line: lineFields = [], event = [] } = Object.groupBy(fields, (field) =>
    LINE_FIELDS.includes(field) ? 'line' : 'event',
  );
  const hasNoLines = record.lines.length === 1 && lineFields.every((field) => record.lines[0][field] === '');
  return {
    items: hasNoLines ? [] : record.lines.map((line) => toJsonObject(line, lineFields)),
    ...toJsonObject(record, ['name', 'time', ...event]),
    context: toJsonObject(record.dimensions, dimensions),
  };
}

/** Empty cells become null, and numeric cells become JSON numbers with the same digits. */
function toJsonObject(cells, fields) {
  const toValue = (cell) => (cell === '' ? null : JSON_NUMBER.test(cell) ? JSON.rawJSON(cell) : cell);
  return Object.fromEntries(fields.map((field) => [COLUMN_NAMES[field], toValue(cells[field])]));
}
