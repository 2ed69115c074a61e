import { resolve } from 'node:path/posix';
import { InputError } from '../support/errors.ts';
import { localFiles } from './local.ts';
import type { Storage } from './storage.ts';

/** A parsed local path, `s3://BUCKET/KEY`, `hdfs://[NAMENODE]/PATH` or `viewfs://[CLUSTER]/PATH`. */
export interface Location {
  scheme: 'file' | 's3' | 'hdfs' | 'viewfs';
  /** The bucket or the NameNode. Empty for local files and the default HDFS. */
  host: string;
  path: string;
}

/** Parses a location as Hadoop's and Amazon's tools do, with no percent-decoding. */
export function parseLocation(text: string): Location {
  const [, scheme, host = '', path = ''] = /^(s3|hdfs|viewfs):\/\/([^/]*)(.*)$/s.exec(text) ?? [];
  if (!scheme) return { scheme: 'file', host, path: resolve(text) };
  if (scheme === 's3' && !host) throw new InputError(`${text} names no bucket: expected s3://BUCKET/KEY`);
  return { scheme: scheme as Location['scheme'], host, path: resolve('/', path) };
}

/** Whether `text` is an address in S3 or Hadoop's file system, and not a local path. */
export function isRemoteAddress(text: string): boolean {
  return parseLocation(text).scheme !== 'file';
}

/** Whether Hadoop's client reads the location. */
export function isHadoopLocation({ scheme }: Location): boolean {
  return scheme === 'hdfs' || scheme === 'viewfs';
}

/** The address of `path` in the cluster's default file system. */
export function toHdfsAddress(path: string): string {
  return `hdfs://${path}`;
}

/** The address of the directory whose listing has the file at `address`. */
export function getParentAddress(address: string): string {
  const { scheme, host } = parseLocation(address);
  const origin = `${scheme}://${host}`;
  return origin + address.slice(origin.length).replace(/\/+[^/]*$/, '/');
}

/** Opens the storage of a local or S3 location. HDFS storage comes from a cluster connection. */
export async function openStorage(location: Location, signal?: AbortSignal): Promise<Storage> {
  const { scheme, host, path } = location;
  if (isHadoopLocation(location))
    throw new InputError(`${scheme}://${host}${path}: expected a local directory or an s3:// address`);
  return scheme === 'file' ? localFiles : (await import('./s3.ts')).openS3Bucket(host, signal);
}
