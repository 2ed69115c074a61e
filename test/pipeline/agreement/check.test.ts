import { expect, test } from 'vitest';
import { createAgreementCheck } from '../../../src/pipeline/agreement/check.ts';
import { runCheck } from '../../../src/pipeline/gate/check.ts';
import { createDirectory } from '../../support/cli.ts';

function runAgreementCheck(jobs, verifier, key = ['id']) {
  const directory = createDirectory({
    't.csv': jobs,
    ...(verifier !== undefined && { 'engines/spark/t.csv': verifier }),
  });
  return runCheck(createAgreementCheck({ directory, engine: 'spark', table: 't', key }));
}

test('equal tables pass, whatever their order and quoting', async () => {
  const result = await runAgreementCheck('id,name\n1,"a\nb"\n2,c\n', 'id,name\n"2","c"\n1,"a\nb"\n');
  expect(result).toMatchObject({ name: 'spark_t', level: 'hard', status: 'passed', actual: '2 equal rows' });
});

test.each([
  ['a cell', 'id,n\n1,5\n2,7\n', 't, id 2, column n: typescript has 6, spark has 7'],
  ['swapped cells', 'id,n\n1,6\n2,5\n', 't, id 1, column n: typescript has 5, spark has 6'],
  ['an empty cell', 'id,n\n1,5\n2,\n', 't, id 2, column n: typescript has 6, spark has ""'],
  ['a missing row', 'id,n\n1,5\n', 't, id 2: typescript has one row, spark has no row'],
  ['an extra row', 'id,n\n1,5\n2,6\n3,0\n', 't, id 3: typescript has no row, spark has one row'],
  ['a repeated row', 'id,n\n1,5\n2,6\n2,6\n2,6\n', 't, id 2: typescript has one row, spark has 3 rows'],
  ['an id read as a number', 'id,n\n01,5\n2,6\n', 't, id 01: typescript has no row, spark has one row'],
  ['another column', 'id,m\n1,5\n2,6\n', 't, columns: typescript has (id,n), spark has (id,m)'],
])('%s fails, and is named', async (_, verifier, actual) => {
  expect(await runAgreementCheck('id,n\n1,5\n2,6\n', verifier)).toMatchObject({ status: 'failed', actual });
});

test('one wrong cell is found among many rows, by a key of two columns', async () => {
  const rows = Array.from({ length: 40_000 }, (_, row) => `${row % 200},${Math.floor(row / 200)},1`);
  const table = (body) => ['a,b,n', ...body, ''].join('\n');
  const { actual } = await runAgreementCheck(table(rows), table(rows.with(30_007, '7,150,2').reverse()), ['a', 'b']);
  expect(actual).toBe('t, a 7, b 150, column n: typescript has 1, spark has 2');
});

test.each([undefined, ''])('a missing or empty file is never a pass', async (verifier) => {
  expect((await runAgreementCheck('id,n\n', verifier)).status).toBe('could_not_run');
});
