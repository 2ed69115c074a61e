// Synthetic inputs for the examples, with what plain models make of them.
import { getPackagePath } from '../../src/support/package-root.ts';

const range = (count, make) => Array.from({ length: count }, (_, i) => make(i));
const sumByKey = (pairs) =>
  [...Map.groupBy(pairs, ([key]) => key)].map(([key, group]) => [key, group.reduce((sum, [, n]) => sum + n, 0)]);

function createWordCountCase(size) {
  const words = range(size, (i) => ['été', '東京', 'the', `w${(i * 31) % 211}`][i % 4]);
  const text = words.map(
    (word, i) => (i % 5 ? word : word.toUpperCase()) + [' ', ',\t', '\r\n', '\u2028', '.\n', '\r', ' '][i % 7],
  );
  return {
    files: { 'my text.txt': text.join('') },
    expected: sumByKey(words.map((word) => [word, 1])).map((row) => row.join('\t')),
  };
}

/** One user has half of the events. Each comes in bursts of three, a minute apart, and the file is in no order. */
function createSessionsCase(size) {
  const bursts = range(size, (i) => ({ user: i % 2 ? 'crawler' : `00${i % 50}`, start: 990_000_000 + i * 2000 }));
  const events = [120, 0, 60].flatMap((delay) =>
    range(size, (i) => bursts[(i * 7919) % size]).map(({ user, start }) => `${user},1,2,pv,${start + delay}\n`),
  );
  return {
    files: { 'events.csv': events.join('') },
    header: 'user,first_ts,last_ts,events',
    expected: bursts.map(({ user, start }) => `${user},${start},${start + 120},3`),
  };
}

/** One id stands for `size` customers, so that a key's left side can outgrow memory. */
function createJoinCase(size) {
  const country = (i) => ['Japan', 'Korea, South', 'Côte d’Ivoire'][i % 3];
  const customers = [...range(30, (i) => [`c\t${i}`, country(i)]), ...range(size, (i) => ['shared', country(i)])];
  const orders = range(200, (i) => ({ customer: i < 2 ? 'shared' : `c\t${i % 40}`, cents: i + 1 }));
  const joined = orders.flatMap(({ customer, cents }) => {
    const matches = customers.filter(([id]) => id === customer);
    return matches.length > 0 ? matches.map(([, country]) => [country, cents]) : [['unknown', cents]];
  });
  return {
    files: {
      'orders.jsonl': orders.map((order) => `${JSON.stringify(order)}\n`).join(''),
      'customers.csv': `country,note,id\r\n${customers.map(([id, country]) => `"${country}","two\nlines",${id}\r\n`).join('')}`,
    },
    header: 'country,cents',
    expected: sumByKey(joined).map(
      ([country, cents]) => `${country.includes(',') ? `"${country}"` : country},${cents}`,
    ),
  };
}

/** An example's file, its input files by name, its header and its other lines. */
export function createExample(name, size) {
  return {
    file: getPackagePath(`examples/${name}.ts`),
    ...{ 'word-count': createWordCountCase, sessions: createSessionsCase, join: createJoinCase }[name](size),
  };
}

/** Lines in a form to compare: the header first, and the rest in any order. */
export const normalizeOrder = ({ header }, lines) => (header ? [lines[0], ...lines.slice(1).sort()] : lines.toSorted());

export const getExpectedLines = ({ header, expected }) => [...(header ? [header] : []), ...expected.toSorted()];
