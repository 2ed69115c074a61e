import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { createDirectory, runMillrace } from '../../support/cli.ts';

const connection = await (await DuckDBInstance.create()).connect();
const IMPORTS = "import { fromCsv, fromParquet, job, optional, toJson, toParquet } from 'millrace';";
const COLUMNS = `{ 'a "name"': String, id: BigInt, price: Number, ok: Boolean, time: Date }`;
const cwd = createDirectory({
  'write.ts': `${IMPORTS} export default job('w')
    .read(fromCsv({ name: String, id: BigInt, price: optional(Number), ok: Boolean, time: Date }))
    .map((row) => Object.values(row)).write(toParquet(${COLUMNS}));`,
  'mistyped.ts': `${IMPORTS} export default job('m').read(fromCsv({ price: optional(Number) })).write(toParquet({ price: BigInt }));`,
  'read.ts': `${IMPORTS} export default job('r').read(fromParquet()).write(toJson());`,
  'join.ts': `${IMPORTS} export default job('j').join(
    { files: '*.parquet', format: fromParquet({ columns: ['name', 'page'] }), key: (row) => row.name },
    { files: 'in.csv', format: fromCsv({ name: String }), key: (row) => row.name }).write(toJson());`,
  'in.csv':
    'name,id,price,ok,time\n"=é\n",9007199254740993,2.5,true,2026-05-31T14:30:00.123+02:00\nb,-1,,0,2026-01-01\n',
  'empty.csv': 'name,id,price,ok,time\n',
});
const runJob = (...args) => runMillrace(['job', 'run', ...args], { cwd, env: { TZ: 'Asia/Tokyo' } });

test('a written file has typed columns, and is read back', async () => {
  await runJob('write.ts', '-i', 'in.csv', '-o', 'day=1/out[1].parquet');
  const described = await connection.runAndReadAll(
    `describe from read_parquet('${cwd}/day=1/*', hive_partitioning = false)`,
  );
  expect(described.getRows().map(([, type]) => type)).toEqual([
    'VARCHAR',
    'BIGINT',
    'DOUBLE',
    'BOOLEAN',
    'TIMESTAMP WITH TIME ZONE',
  ]);
  expect((await runJob('read.ts', '-i', 'day=1')).stdout.split('\n')).toEqual([
    '{"a \\"name\\"":"=é\\n","id":9007199254740993,"price":2.5,"ok":true,"time":"2026-05-31T12:30:00.123000Z"}',
    '{"a \\"name\\"":"b","id":-1,"price":null,"ok":false,"time":"2026-01-01T00:00:00.000000Z"}',
  ]);
});

test('no records give a file with the columns and no rows', async () => {
  await runJob('write.ts', '-i', 'empty.csv', '-o', 'empty.parquet');
  const result = await connection.runAndReadAll(`from '${cwd}/empty.parquet'`);
  expect([result.columnCount, result.getRows()]).toEqual([5, []]);
});

test('a join reads the named columns of a nested file', async () => {
  await connection.run(
    `copy (select 'b' as name, {'tags': ['x']} as page, 1 as other) to '${join(cwd, 'nested.parquet')}'`,
  );
  const { stdout, stderr } = await runJob('join.ts', '-i', 'nested.parquet', 'in.csv');
  expect(stdout, stderr).toBe('[{"name":"b","page":{"tags":["x"]}},{"name":"b"}]');
});

test('a value of the wrong type, a missing column and a file that is not Parquet are errors', async () => {
  await connection.run(`copy (select 1 as other) to '${join(cwd, 'other.parquet')}'`);
  expect((await runJob('mistyped.ts', '-i', 'in.csv')).stderr).toContain('price takes a BigInt, not the number 2.5');
  expect((await runJob('join.ts', '-i', 'other.parquet', 'in.csv')).stderr).toContain(
    'it has no column name, only other',
  );
  expect(await runJob('read.ts', '-i', 'in.csv')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('Cannot read in.csv as Parquet'),
  });
});
