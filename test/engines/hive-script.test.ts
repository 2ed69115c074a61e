import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { renderFragment, renderStatements } from '../../src/engines/hive/script.ts';

test('any text stays one literal, which Hive reads back as that text', async () => {
  const specialText = fc.constantFrom("'", '\\', ';\n', '--', '${', '}', '`', '"', '\0', '$&', 'é', '😀', ' ', 'a');
  await fc.assert(
    fc.property(fc.string({ unit: specialText }), (directory) => {
      const { sql } = renderFragment('ods/partition.sql', { number: 1, directory });
      const [, literal] = /^partition \(file_number = 1\) location '((?:[\w/:.+]|\\u[\da-f]{4})*)'$/.exec(sql);
      expect(JSON.parse(`"${literal}"`)).toBe(directory);
    }),
    { seed: 1 },
  );
});

test('a file is split into statements without its comments', () => {
  expect(renderStatements('publish/create_run_schema.sql', { run_schema: { sql: 'a' } })).toEqual([
    'drop database if exists a cascade',
    'create database a',
    'use a',
  ]);
});

test('a missing parameter is named', () => {
  expect(() => renderStatements('publish/create_run_schema.sql', {})).toThrow(
    'hive/publish/create_run_schema.sql needs the parameter run_schema',
  );
});
