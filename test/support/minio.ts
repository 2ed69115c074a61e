import { join } from 'node:path';
import { CreateBucketCommand, DeleteBucketCommand, S3Client } from '@aws-sdk/client-s3';
import { afterAll, vi } from 'vitest';
import { ensureStarted, getMinioEnv } from '../../src/cluster/index.ts';
import { openS3Bucket } from '../../src/storage/s3.ts';
import { createDirectory } from './cli.ts';
import { cluster } from './cluster.ts';

/**
 * A new bucket in the test cluster's MinIO, removed after the test file. Until then the environment, which commands inherit,
 * directs the AWS SDK only to that server.
 */
export async function createTestBucket() {
  const missingFile = join(createDirectory(), 'none');
  for (const name of Object.keys(process.env)) if (name.startsWith('AWS_')) vi.stubEnv(name, undefined);
  const env = {
    ...getMinioEnv(cluster),
    AWS_EC2_METADATA_DISABLED: 'true',
    AWS_CONFIG_FILE: missingFile,
    AWS_SHARED_CREDENTIALS_FILE: missingFile,
  };
  for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
  await ensureStarted(cluster, ['minio']);

  const [admin, Bucket] = [new S3Client({ forcePathStyle: true }), `test-${crypto.randomUUID()}`];
  await admin.send(new CreateBucketCommand({ Bucket }));
  afterAll(async () => {
    await openS3Bucket(Bucket).remove('/');
    await admin.send(new DeleteBucketCommand({ Bucket }));
    vi.unstubAllEnvs();
  });
  return Bucket;
}
