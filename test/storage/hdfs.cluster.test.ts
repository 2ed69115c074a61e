import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer, request as httpRequest } from 'node:http';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { getAddresses } from '../../src/cluster/index.ts';
import { isChecksumMismatch } from '../../src/storage/checksum.ts';
import { readChunks } from '../../src/storage/local.ts';
import { createWebHdfs } from '../../src/storage/webhdfs.ts';
import { createDirectory } from '../support/cli.ts';
import { cluster, existingClusterEnv, runTool } from '../support/cluster.ts';
import { hdfs, hdfsRoot, listHdfsNames, openTestHadoop } from '../support/yarn.ts';
import { testStorageContract } from './contract.ts';

const existingHadoop = await openTestHadoop({}, existingClusterEnv);
afterAll(() => existingHadoop.close());

describe.each([
  ['WebHDFS', hdfs],
  ["the cluster's own command", existingHadoop.hdfs],
])('through %s', (_, client) => {
  const root = `${hdfsRoot}/${crypto.randomUUID()}`;
  testStorageContract(client, root);

  test('a rename never overwrites, and returns false', async () => {
    await Promise.all([client.write(`${root}/a`, 'a'), client.write(`${root}/b`, 'b')]);
    expect(await client.rename(`${root}/a`, `${root}/b`)).toBe(false);
    expect(await client.rename(`${root}/absent`, `${root}/c`)).toBe(false);
    expect(await client.rename(`${root}/a`, `${root}/c`)).toBe(true);
    expect(String(await client.read(`${root}/b`)) + (await client.read(`${root}/c`))).toBe('ba');
    expect(await client.freeBytes(`${root}/absent`)).toBeGreaterThan(1e8);
  });
});

test('both kinds of checksum, over several blocks, detect a changed byte', async () => {
  const content = randomBytes((4 << 20) + 700);
  const changed = Buffer.from(content).fill(content[3 << 20] ^ 1, 3 << 20, (3 << 20) + 1);
  const [local, path] = [createDirectory({ content, changed }), `${hdfsRoot}/blocks`];
  await hdfs.makeDirectory(hdfsRoot);
  await runTool('hadoop', ['fs', '-D', `dfs.blocksize=${3 << 19}`, '-put', join(local, 'content'), path]);
  for (const client of [hdfs, existingHadoop.hdfs]) {
    const checksum = await client.checksum(path);
    expect(await isChecksumMismatch(checksum, readChunks(join(local, 'content')))).toBe(false);
    expect(await isChecksumMismatch(checksum, readChunks(join(local, 'changed')))).toBe(true);
  }
});

/** A client of the real HDFS through a proxy. `corrupt` maps an upload's bytes, or returns undefined to drop the connection. */
async function createProxiedClient(corrupt) {
  const proxy = createServer(async (request, response) => {
    const target = URL.parse(decodeURIComponent(request.url.slice(1)));
    const body = target ? corrupt(await buffer(request)) : undefined;
    if (target && !body) return request.socket.destroy();
    const url = target ?? getAddresses(cluster).namenode + request.url;
    const upstreamResponse = await forwardRequest(url, request, body);
    const location = upstreamResponse.headers.location;
    const isUpload = location?.includes('op=CREATE');
    response.writeHead(upstreamResponse.statusCode, {
      ...upstreamResponse.headers,
      ...(isUpload && { location: `${address}/${encodeURIComponent(location)}` }),
    });
    upstreamResponse.pipe(response);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => proxy.close().closeAllConnections());
  const address = `http://127.0.0.1:${proxy.address().port}`;
  return createWebHdfs({ address, user: userInfo().username, retryMs: 1 });
}

async function forwardRequest(url, { method }, body) {
  return (await once(httpRequest(url, { method, headers: { 'X-XSRF-HEADER': 'test' } }).end(body), 'response'))[0];
}

test.each([
  ['truncated', (bytes) => bytes.subarray(1), 'HDFS holds 2 of the 3 bytes'],
  ['changed', (bytes) => bytes.reverse(), 'checksum'],
  ['always dropped', () => undefined, 'failed 5 times'],
])('an upload that is %s in transit fails, and the old file remains', async (name, corrupt, message) => {
  const directory = `${hdfsRoot}/${name}`;
  await hdfs.write(`${directory}/file`, 'old');
  await expect((await createProxiedClient(corrupt)).write(`${directory}/file`, 'new')).rejects.toThrow(message);
  expect(String(await hdfs.read(`${directory}/file`))).toBe('old');
  expect(await listHdfsNames(directory)).toEqual(['file']);
});

test('a stream that is changed in transit fails', async () => {
  const client = await createProxiedClient((bytes) => bytes.reverse());
  const open = () => Readable.from([Buffer.from('new')]);
  await expect(client.writeStream(`${hdfsRoot}/stream`, open)).rejects.toThrow('checksum');
});

test('a connection that breaks twice is retried', async () => {
  let attempts = 0;
  await (await createProxiedClient((bytes) => (++attempts > 2 ? bytes : undefined))).write(
    `${hdfsRoot}/retried`,
    'new',
  );
  expect([attempts, String(await hdfs.read(`${hdfsRoot}/retried`))]).toEqual([3, 'new']);
});
