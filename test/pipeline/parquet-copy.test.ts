import { readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DuckDBInstance } from '@duckdb/node-api';
import { expect, test } from 'vitest';
import { convertParquetToJson } from '../../src/formats/parquet.ts';
import { createParquetRequest } from '../../src/pipeline/parquet-copy.ts';
import { findInputs } from '../../src/storage/find-inputs.ts';
import { localFiles } from '../../src/storage/local.ts';
import { createDirectory } from '../support/cli.ts';

const PART_BYTES = 100_000;

async function createParquetFile(options = '') {
  const path = join(createDirectory(), 'log.parquet');
  const connection = await (await DuckDBInstance.create()).connect();
  await connection.run(
    `copy (select i, md5(i::varchar) as id, ['pv', 'buy', null][1 + i % 3] as name, {'tags': [i / 7], 'on': i % 2 = 0} as page
     from range(40000) as rows(i)) to '${path}' (format parquet, row_group_size 2048 ${options})`,
  );
  connection.closeSync();
  return path;
}

/** Converts a file as for a cluster. Returns the copy's text, and the disk space of each part. */
async function convertInParts(path) {
  const [scratch, directory, partSizes] = [createDirectory(), createDirectory(), []];
  const [file] = await findInputs([path], [], scratch);
  async function convert(part, destination) {
    partSizes.push(statSync(part.path).blocks * 512);
    await convertParquetToJson(part.path, destination, {});
    return {};
  }
  await createParquetRequest(file, { convert, scratch }, PART_BYTES).write({ ...localFiles }, directory);
  return { text: readFileSync(join(directory, 'data'), 'utf8'), partSizes };
}

test.each(['', ", compression zstd, parquet_version 'V2'"])(
  'the parts of a file%s give its rows in order',
  async (options) => {
    const path = await createParquetFile(options);
    await convertParquetToJson(path, `${path}.json`, {});
    const { text, partSizes } = await convertInParts(path);
    expect(text === readFileSync(`${path}.json`, 'utf8')).toBe(true);
    expect(partSizes.length).toBeGreaterThan(4);
    expect(Math.max(...partSizes)).toBeLessThan(3 * PART_BYTES);
  },
);

test('a truncated file and a damaged footer are input errors', async () => {
  const path = await createParquetFile();
  const bytes = readFileSync(path);
  writeFileSync(path, bytes.fill(0xff, bytes.length - 1000, bytes.length - 8));
  await expect(convertInParts(path)).rejects.toThrow('log.parquet as Parquet: its footer is damaged');
  truncateSync(path, bytes.length - 1);
  await expect(convertInParts(path)).rejects.toThrow('it may be truncated');
});
