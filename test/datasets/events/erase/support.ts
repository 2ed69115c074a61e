import { readdirSync, readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect } from 'vitest';
import { openDuckDb } from '../../../../src/engines/duckdb/database.ts';
import { createDirectory, runMillrace } from '../../../support/cli.ts';

export const PERSON = 'person-7f3a91';
/** Only `PERSON` logs in on the first. `PERSON` logs in first on the second, and then `colleague` does. */
export const OWN_DEVICES = ['laptop-55c0de', 'tablet-9b12ef'];
/** `partner` logs in on it before `PERSON` does. */
export const BORROWED_DEVICE = 'phone-3d77aa';
export const ERASED_IDS = [PERSON, ...OWN_DEVICES];

const HEADER = 'user_id,anonymous_id,item_id,event,price,timestamp\n';
const [LAPTOP, TABLET] = OWN_DEVICES;

/** Synthetic rows as [user, device, event name, whether the row is the person's]. */
const ROWS = [
  ['', LAPTOP, 'pv', true],
  [PERSON, LAPTOP, 'buy', true],
  [PERSON, TABLET, 'pv', true],
  ['colleague', TABLET, 'buy', false],
  ['', TABLET, 'cart', true],
  ['partner', BORROWED_DEVICE, 'pv', false],
  [PERSON, BORROWED_DEVICE, 'fav', true],
  ['', BORROWED_DEVICE, 'cart', false],
  [PERSON, '', 'unmapped', true],
  ['', LAPTOP, 'unmapped', true],
  ['colleague', TABLET, 'unmapped', false],
  ...Array.from({ length: 8 }, (_, index) => [`user-${index}`, `cookie-${index}`, index % 4 ? 'pv' : 'buy', false]),
];

export const PERSON_ROW_COUNT = ROWS.filter(([, , , isPersons]) => isPersons).length + 1;

/** One day's synthetic log. The person's purchase has a duplicate. */
export function formatLog({ day = 1, hasPerson = true } = {}) {
  const lines = ROWS.flatMap(([user, device, name, isPersons], index) => {
    const line = `${user},${device},item-${index % 3},${name},9.50,2024-03-0${day}T10:${10 + index}:00Z\n`;
    return isPersons && !hasPerson ? [] : user === PERSON && name === 'buy' ? [line, line] : [line];
  });
  return HEADER + lines.join('');
}

export const BASE_CONFIG = `
input: logs
source: shop
sources:
  shop:
    columns: { user: user_id, anonymous: anonymous_id, item: item_id, behavior: event, price: price, time: timestamp }
`;

/** User code of every kind, each of which writes the person's id somewhere. */
export const USER_CODE = {
  'millrace.yaml': `${BASE_CONFIG}
metrics: [visits.ts]
models: [spenders.sql]
checks: [{ file: nobody_buys.sql, level: soft }]
jobs: [as_json.ts, as_parquet.ts, { file: raw_lines.ts, input: logs }]
`,
  'visits.ts': `import { defineMetric } from 'millrace';
export default defineMetric({
  name: 'visits',
  columns: { who: 'text', events: 'count' },
  key: ['who'],
  userColumn: 'who',
  mapUser: (events, emit) => emit({ events: events.length }),
  chart: { kind: 'bars', column: 'events' },
});`,
  'spenders.sql':
    "select 'by ' || user_id as label, -1e-7::double as tiny, 'a,\"b\"\nc' as note from customers order by 1",
  'nobody_buys.sql': 'select user_id from customers',
  'as_json.ts': `import { fromEvents, job, toJson } from 'millrace';
export default job('as_json').read(fromEvents()).map(({ user }) => ({ nested: [{ user }] })).write(toJson());`,
  'as_parquet.ts': `import { fromEvents, job, toParquet } from 'millrace';
export default job('as_parquet').read(fromEvents()).map(({ user }) => ({ buyer: user })).write(toParquet({ buyer: String }));`,
  'raw_lines.ts': `import { fromText, job, toText } from 'millrace';
export default job('raw_lines').read(fromText()).write(toText());`,
};

/** A working directory, and a function that runs a command in it and expects it to succeed. */
export function createProject(files, env = {}) {
  const cwd = createDirectory(files);
  const outputDirectory = join(cwd, 'results');
  const runCommand = async (...args) => {
    const result = await runMillrace(args, { cwd, env });
    expect(result.exitCode, result.stderr).toBe(0);
    return result;
  };
  const readOutput = (...path) => readFileSync(join(outputDirectory, ...path), 'utf8');
  return { cwd, outputDirectory, runCommand, readOutput };
}

/** The files under `directory` that have one of `ids` in their bytes. Parquet is also searched decompressed. */
export async function findFilesWithIds(directory, ids = ERASED_IDS) {
  using database = await openDuckDb();
  const found = [];
  for (const entry of readdirSync(directory, { recursive: true, withFileTypes: true })) {
    if (!entry.isFile()) continue;
    const path = join(entry.parentPath, entry.name);
    let text = readFileSync(path, 'latin1');
    if (text.startsWith('PAR1')) {
      const rows = await database.connection.runAndReadAll('select * from read_parquet(?)', [path]);
      text += JSON.stringify(rows.getRowsJson());
    }
    if (ids.some((id) => text.includes(id))) found.push(relative(directory, path));
  }
  return found.sort();
}
