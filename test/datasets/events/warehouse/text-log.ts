// Synthetic files of the wide log's source that Hive parses itself, and files with one row that it does not support.
import { gzipSync } from 'node:zlib';
import { CLOCK_CHANGE, createRecord, formatJsonLines } from './wide-log.ts';

const TIMES = [
  // In St John's the first is repeated, and the second skipped.
  ...['2006-10-28 23:30:00', '2006-04-02 00:30:00', '2006-10-29', '2006-10-29 01', '2006-10-29T01:02'],
  ...['+05:45', '-0330', ' -03', ' UTC', 'GMT'].map((zone) => `2006-10-29T02:31:00.1234567${zone}`),
  ...['', '.25', '123', '123.9', '123456', '123456789'].map((fraction) => CLOCK_CHANGE + fraction),
  ...['', 'soon', '0', '2999-01-01T00:00:00Z'],
];

const records = Array.from({ length: 600 }, (_, index) => {
  const { items, ...record } = createRecord(5000 + index);
  const time = index % 3 === 0 ? TIMES[(index / 3) % TIMES.length] : record.time;
  // Line ends inside quotes are not supported.
  return JSON.parse(JSON.stringify({ ...record, time, items: items[0] ?? {} }).replaceAll('\\r\\n', ' '));
});
const purchase = { ...records[1], user: 'u1', name: 'purchase', total: '5' };

const COLUMNS = Object.keys(purchase).filter((name) => name !== 'items');
const LINE_COLUMNS = ['sku', 'category', 'price', 'quantity'];
const formatHeader = (separator) => [...COLUMNS, ...LINE_COLUMNS.map((name) => `items.${name}`)].join(separator);

function formatRow(record, separator, index = 1) {
  const cells = [...COLUMNS.map((name) => record[name]), ...LINE_COLUMNS.map((name) => record.items[name] ?? '')];
  const formatCell = (cell) => {
    // A backslash before a quote could be an escape, so a space follows it.
    if (index % 5 === 0 || /[",;]/.test(cell)) return `"${cell.replaceAll('"', '""').replace(/\\$/, '\\ ')}"`;
    return index % 7 === 0 ? ` ${cell}\t` : cell;
  };
  return cells.map(formatCell).join(separator);
}

function formatTable(rows, separator, moreLines = []) {
  const lines = rows.map((record, index) => formatRow(record, separator, index));
  return `${[formatHeader(separator), ...lines, ...moreLines].join('\r\n')}\r\n`;
}

/** The files that Hive parses itself. They have four malformed rows. */
export function createTextFiles() {
  const withNumbers = { ...purchase, user: 7, total: 10.5, time: CLOCK_CHANGE, device: true, campaign: null };
  const malformedJson = ['{"user":', `${JSON.stringify(purchase)}}`];
  const moreLines = ['', ' , ,', formatHeader(','), 'too,few', formatRow({ ...purchase, total: 'free' }, ',')];
  return {
    'text/commas.csv': `\uFEFF${formatTable(records.slice(0, 250), ',', moreLines)}`,
    'text/semicolons.csv.gz': gzipSync(formatTable(records.slice(200, 400), ';')),
    'text/nested.jsonl': `${formatJsonLines([...records.slice(400), withNumbers])} \n${malformedJson.join('\n')}\n`,
  };
}

/** Files whose last row Hive would misread. */
export function createUnsupportedFiles() {
  const formatJson = (record) => formatJsonLines([purchase, record]);
  const { user, items, ...rest } = purchase;
  return {
    'unsupported/currency-sign.csv': formatTable([purchase, { ...purchase, total: '$1,234.50' }], ','),
    'unsupported/month-name.csv': formatTable([purchase, { ...purchase, time: '29 Oct 2006 8:00 PM' }], ','),
    'unsupported/line-end.csv': formatTable([purchase, { ...purchase, campaign: 'a,\nb' }], ','),
    'unsupported/key-spelling.jsonl': formatJson({ ...rest, User: 'u2', items }),
    'unsupported/float.jsonl': formatJson({ ...purchase, id: 'float' }).replace(
      /"campaign":"[^}]*?",(?=[^\n]*\n$)/,
      '"campaign":5.0,',
    ),
    'unsupported/json-text.jsonl': formatJson({ ...purchase, id: 'text', items: '{"sku":"i1"}' }),
  };
}
