import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { findInputs } from '../../src/storage/find-inputs.ts';
import { InputError } from '../../src/support/errors.ts';
import { createDirectory, runMillrace } from '../support/cli.ts';
import { generateShopLog, readRunRecord } from '../support/shop.ts';

/** Creates empty files and symbolic links in a new directory, which is the working directory until the test ends. */
function enterDirectory(files, links = {}) {
  const [previous, directory] = [process.cwd(), createDirectory(Object.fromEntries(files.map((file) => [file, ''])))];
  process.chdir(directory);
  onTestFinished(() => process.chdir(previous));
  for (const [link, target] of Object.entries(links)) symlinkSync(target, link);
  return directory;
}

async function findNames(inputs, exclude = [], options = {}) {
  return (await findInputs(inputs, exclude, '.scratch', options)).map(({ name }) => name);
}

describe('exclude', () => {
  const FILES = ['ex/a.csv', 'ex/latest/b.csv', 'ex/test/c.csv', 'ex/test/deep/d.csv'];
  const PATTERNS = ['test', 'test/', 'test/*', 'test/**', 'ex/test', './ex/test/', './ex/test/*', '**/test/**', 't*/'];

  test.each(PATTERNS)('%s omits the directory, however the input is given', async (pattern) => {
    const directory = enterDirectory(FILES);
    const onUnmatchedPatterns = () => expect.unreachable();
    for (const inputs of [['.'], ['ex'], [join(directory, 'ex')], ['ex/**/*.csv'], FILES]) {
      expect(await findNames(inputs, [pattern], { onUnmatchedPatterns })).toEqual(FILES.slice(0, 2));
    }
  });

  test.each(['c.csv', 'c*', 'test/c.csv', './ex/test/c.csv', 'ex/*/c.csv'])('%s omits one file', async (pattern) => {
    enterDirectory(FILES);
    expect(await findNames(['ex'], [pattern])).toEqual(FILES.toSpliced(2, 1));
  });

  test('an absolute pattern matches, and a name matches no directory above the working directory', async () => {
    const directory = enterDirectory(FILES);
    process.chdir('ex/test');
    expect(await findNames(['.'], ['ex/', 'test/', join(directory, 'ex/test/deep/')])).toEqual(['c.csv']);
  });

  test('patterns that match nothing are reported, and are no error', async () => {
    enterDirectory(FILES);
    const unmatched = [];
    const onUnmatchedPatterns = (patterns) => unmatched.push(...patterns);
    const names = await findNames(['ex'], ['*test*', 'a.csv', 'a.*', 'a.csv/', './test/'], { onUnmatchedPatterns });
    expect([names, unmatched]).toEqual([FILES.slice(1), ['*test*', 'a.csv/', './test/']]);
  });

  test('omitting every file is an error', async () => {
    enterDirectory(FILES);
    await expect(findNames(['ex'], ['*.csv'])).rejects.toThrow('"exclude" in the config: *.csv');
  });

  test('a remote file is named and matched by its address', async () => {
    const paths = ['day=2024-03-01', 'test'].map((directory) => `s3://bucket/logs/${directory}/a.csv`);
    const remoteFiles = { find: async () => paths.map((path) => ({ path })) };
    expect(await findNames(['s3://bucket/logs'], ['test/'], { remoteFiles })).toEqual([paths[0]]);
  });
});

describe('symbolic links', () => {
  test.each([
    ['in', { 'in/b.csv': 'gone.csv' }, /in\/b\.csv: it is a symbolic link to gone\.csv, which does not exist/],
    ['in/*.csv', { 'in/b.csv': 'gone.csv' }, /in\/b\.csv: .* does not exist/],
    ['in/b.csv', { 'in/b.csv': 'gone.csv' }, /in\/b\.csv: .* does not exist/],
    ['in', { 'in/b.csv': 'c.csv', 'in/c.csv': 'b.csv' }, /in\/b\.csv: .*symbolic link loop/],
    ['in/b.csv', { 'in/b.csv': 'b.csv' }, /in\/b\.csv: .*symbolic link loop/],
    ['in', { 'in/self': '.' }, /in\/self: a symbolic link loop leads back to .*\/in\.$/],
    ['in', { 'in/x': '../other', 'other/y': '../in' }, /in\/x\/y: a symbolic link loop/],
  ])('%s with %j is an input error', async (input, links, message) => {
    enterDirectory(['in/a.csv', 'other/z.csv'], links);
    const error = await findNames([input]).catch((error) => error);
    expect(error).toBeInstanceOf(InputError);
    expect(error.message).toMatch(message);
  });

  test('a valid link is followed, and a broken one is no error if hidden, excluded or outside the glob', async () => {
    const links = { 'in/b.csv': '../other/z.csv', 'in/.#a.csv': 'gone', 'in/old.csv': 'gone', 'in/notes.txt': 'gone' };
    enterDirectory(['in/a.csv', 'other/z.csv'], links);
    expect(await findNames(['in/*.csv'], ['old.csv'])).toEqual(['in/a.csv', 'in/b.csv']);
  });
});

describe("a project's own files", () => {
  const OUTPUT = ['out/.state/lock', 'out/runs/1/daily.csv'];

  test('are omitted under a directory, but similar names are read', async () => {
    const ownFiles = ['landing/j-pop/1.json', 'millrace.yaml', 'node_modules/x/a.csv', 'prod.yaml', ...OUTPUT];
    const dataFiles = ['latest/a.csv', 'out/b.csv', 'runs/c.csv'];
    enterDirectory([...ownFiles, ...dataFiles], { 'out/latest': 'runs/1', alias: 'landing' });
    expect(await findNames(['.'], [], { ownPaths: ['landing', 'prod.yaml', 'absent'] })).toEqual(dataFiles);
  });

  test.each(['out/latest', 'out/latest/daily.csv', '*/latest/*.csv'])('are read when %s names them', async (input) => {
    enterDirectory(OUTPUT, { 'out/latest': 'runs/1' });
    expect(await findNames([input])).toEqual(['out/latest/daily.csv']);
  });

  test("`run .` reads neither its own output nor another run's", async () => {
    const cwd = createDirectory({ 'log.csv': generateShopLog(), 'millrace.yaml': 'keep: 3' });
    for (const output of ['results', 'results', 'other']) {
      expect(await runMillrace(['run', '.', '--out', output], { cwd })).toMatchObject({ exitCode: 0 });
      expect(readRunRecord(cwd, output, 'latest').inputs.map(({ name }) => name)).toEqual(['log.csv']);
    }
  });
});

test('an excluded table is no error', async () => {
  enterDirectory(['a.csv', 'table/_delta_log/0.json', 'table/part-0.parquet']);
  expect(await findNames(['.'], ['table/'])).toEqual(['a.csv']);
});
