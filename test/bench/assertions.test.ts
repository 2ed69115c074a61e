import { join } from 'node:path';
import { expect, test } from 'vitest';
import { assertEqualLines, assertEqualTables } from '../../bench/harness/assertions.ts';
import { createDirectory } from '../support/cli.ts';

test('outputs are equal in any order, and a difference stops the benchmark', async () => {
  const directory = createDirectory({ a: 'x\t1\t9\ny\t2\t9\n', b: 'y\t2\nx\t1\n', empty: '' });
  const [a, b, empty] = ['a', 'b', 'empty'].map((name) => [join(directory, name)]);
  await assertEqualLines(a, b, 2);
  await expect(assertEqualLines(a, b)).rejects.toThrow('differ');
  await expect(assertEqualLines(empty, empty)).rejects.toThrow('empty');

  const [actual, expected] = ['k,n\na,1\n', 'k,n\na,2\n'].map((table) => createDirectory({ 't.csv': table }));
  await assertEqualTables(actual, actual, [{ name: 't', key: ['k'] }]);
  await expect(assertEqualTables(actual, expected, [{ name: 't', key: ['k'] }])).rejects.toThrow('k a, column n');
});
