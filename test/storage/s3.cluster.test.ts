import { randomBytes } from 'node:crypto';
import { globSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { AssumeRoleCommand, STSClient } from '@aws-sdk/client-sts';
import { expect, test } from 'vitest';
import { openS3Bucket } from '../../src/storage/s3.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { createTestBucket } from '../support/minio.ts';
import { testStorageContract } from './contract.ts';

const Bucket = await createTestBucket();
const bucket = openS3Bucket(Bucket);

testStorageContract(bucket, '/store');

test('a multipart upload is complete', async () => {
  const content = randomBytes(40 << 20);
  await bucket.upload(join(createDirectory({ large: content }), 'large'), '/large');
  expect((await bucket.read('/large')).equals(content)).toBe(true);
});

const runPipeline = (input, outputDirectory, env = {}) =>
  runMillrace(['run', input, '--out', outputDirectory], { env });

test('a prefix is input, the run names the objects, and only a changed one is downloaded again', async () => {
  await bucket.write('/logs 1/a.csv', '1,1,1,pv,1600000000\n');
  await bucket.write('/logs 1/day=1/b.csv.gz', gzipSync('2,1,1,buy,1600000000\n'));
  const outputDirectory = createDirectory();
  expect(await runPipeline(`s3://${Bucket}/logs 1/`, outputDirectory)).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(outputDirectory, 'latest/daily.csv'), 'utf8')).toContain('2020-09-13,2,1,0,0,1,1');
  expect(readFileSync(join(outputDirectory, 'latest/run.json'), 'utf8')).toContain(
    `s3://${Bucket}/logs 1/day=1/b.csv.gz`,
  );

  const listDownloads = () =>
    globSync(join(outputDirectory, '.state/cache/inputs/downloads/*/data')).map((file) => statSync(file).ctimeMs);
  const firstDownloads = new Set(listDownloads());
  await bucket.write('/logs 1/a.csv', '3,1,1,pv,1600000000\n');
  expect(await runPipeline(`s3://${Bucket}/logs 1/`, outputDirectory)).toMatchObject({ exitCode: 0 });
  expect(readFileSync(join(outputDirectory, 'latest/users.csv'), 'utf8')).toContain('\n3,1,');
  expect(
    listDownloads()
      .map((time) => firstDownloads.has(time))
      .sort(),
  ).toEqual([false, true]);
});

test.each([
  ['a missing key', `s3://${Bucket}/absent`, {}, 2, 'matches no file'],
  ['a missing bucket', `s3://no-${Bucket}/key`, {}, 2, 'bucket does not exist'],
  ['a wrong secret', `s3://${Bucket}/large`, { AWS_SECRET_ACCESS_KEY: 'wrong' }, 3, 'check the AWS credentials'],
])('%s gets a clear error', async (_, input, env, exitCode, message) => {
  const result = await runPipeline(input, createDirectory(), env);
  expect(result).toMatchObject({ exitCode, stderr: expect.stringContaining(message) });
  expect(result.stderr).toContain(input);
});

/** The environment of temporary MinIO credentials that can list and read only the keys under `prefix`. */
async function createLimitedCredentials(prefix) {
  const [bucketArn, keys] = [`arn:aws:s3:::${Bucket}`, `${prefix}*`];
  const Statement = [
    { Effect: 'Allow', Action: 's3:GetObject', Resource: `${bucketArn}/${keys}` },
    { Effect: 'Allow', Action: 's3:ListBucket', Resource: bucketArn, Condition: { StringLike: { 's3:prefix': keys } } },
  ];
  const { Credentials } = await new STSClient({ endpoint: process.env.AWS_ENDPOINT_URL_S3 }).send(
    new AssumeRoleCommand({
      RoleArn: 'arn:minio:iam:::role/limited',
      RoleSessionName: 'test',
      Policy: JSON.stringify({ Version: '2012-10-17', Statement }),
    }),
  );
  return {
    AWS_ACCESS_KEY_ID: Credentials.AccessKeyId,
    AWS_SECRET_ACCESS_KEY: Credentials.SecretAccessKey,
    AWS_SESSION_TOKEN: Credentials.SessionToken,
  };
}

test('a policy that is limited to a prefix is enough to read that prefix', async () => {
  await Promise.all(['/logs/a.csv', '/private/a.csv'].map((path) => bucket.write(path, '1,1,1,pv,1600000000\n')));
  const env = await createLimitedCredentials('logs/');
  const paths = ['logs/', 'logs', 'logs/*.csv', 'logs/absent.csv', 'private/'];
  const results = await Promise.all(paths.map((path) => runPipeline(`s3://${Bucket}/${path}`, createDirectory(), env)));
  expect(results.map(({ exitCode }) => exitCode)).toEqual([0, 0, 0, 2, 3]);
  expect(results.at(-1).stderr).toContain('access denied');
});
