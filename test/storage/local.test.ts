import { join } from 'node:path';
import { expect, test } from 'vitest';
import { localFiles } from '../../src/storage/local.ts';
import { getParentAddress, openStorage, parseLocation } from '../../src/storage/location.ts';
import { createDirectory } from '../support/cli.ts';
import { testStorageContract } from './contract.ts';

testStorageContract(localFiles, join(createDirectory(), 'store'));

test.each([
  ['s3://bucket/a b/%20/', { scheme: 's3', host: 'bucket', path: '/a b/%20' }],
  ['s3://bucket', { scheme: 's3', host: 'bucket', path: '/' }],
  ['hdfs:///logs/*.csv', { scheme: 'hdfs', host: '', path: '/logs/*.csv' }],
  ['hdfs://name:8020/x?y#z', { scheme: 'hdfs', host: 'name:8020', path: '/x?y#z' }],
  ['logs/s3:', { scheme: 'file', host: '', path: join(process.cwd(), 'logs/s3:') }],
])('%s is a location', (text, location) => {
  expect(parseLocation(text)).toEqual(location);
});

test('an address without a bucket, or one that needs a cluster, is refused', async () => {
  expect(() => parseLocation('s3:///key')).toThrow('names no bucket');
  await expect(openStorage(parseLocation('hdfs:///x'))).rejects.toThrow(
    'expected a local directory or an s3:// address',
  );
});

test.each([
  ['hdfs:///log.csv', 'hdfs:///'],
  ['viewfs://cluster/a/log.csv', 'viewfs://cluster/a/'],
  ['s3://bucket/logs//b.csv', 's3://bucket/logs/'],
])('%s is listed in %s', (address, parent) => {
  expect(getParentAddress(address)).toBe(parent);
});
