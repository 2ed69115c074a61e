import { expect, test } from 'vitest';
import { openS3Bucket } from '../../../src/storage/s3.ts';
import { getPackagePath } from '../../../src/support/package-root.ts';
import { runMillrace } from '../../support/cli.ts';
import { createTestBucket } from '../../support/minio.ts';

const name = await createTestBucket();
const bucket = openS3Bucket(name);
const runWordCount = (path) =>
  runMillrace([
    'job',
    'run',
    getPackagePath('examples/word-count.ts'),
    '-i',
    `s3://${name}/in`,
    '-o',
    `s3://${name}/${path}`,
  ]);

test('a job reads and writes object storage, and replaces only its own output', async () => {
  for (const word of ['first', 'second']) {
    await bucket.write('/in/text.txt', word);
    expect(await runWordCount('out')).toMatchObject({ exitCode: 0 });
    expect(`${await bucket.read('/out/part-00000')}`).toBe(`${word}\t1\n`);
  }
  expect(await runWordCount('in')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('not the output of an earlier job'),
  });
  expect(await runWordCount('in/text.txt')).toMatchObject({
    exitCode: 2,
    stderr: expect.stringContaining('which the job reads'),
  });
});
