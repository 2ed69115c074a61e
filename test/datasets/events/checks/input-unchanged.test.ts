import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import { checkInputUnchanged } from '../../../../src/datasets/events/checks/input-unchanged.ts';
import { localFiles } from '../../../../src/storage/local.ts';
import { createDirectory } from '../../../support/cli.ts';

test('a file that was modified just before a whole millisecond is unchanged, until it is modified again', async () => {
  const original = join(createDirectory({ 'a.csv': 'row\n' }), 'a.csv');
  // `utimes` takes a double, which cannot hold these times.
  const setModified = (fraction) => execa('touch', ['--date', `@1800000000.${fraction}`, original]);
  await setModified('672999993');
  const plan = { files: [{ ...(await localFiles.stat(original)), name: 'a.csv', original }] };
  expect((await checkInputUnchanged({ plan })).status).toBe('passed');
  await setModified('673000000');
  expect((await checkInputUnchanged({ plan })).status).toBe('failed');
});
