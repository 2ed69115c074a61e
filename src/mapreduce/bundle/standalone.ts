import { mkdir, mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { execa } from 'execa';
import { RunError } from '../../support/errors.ts';

/** Joins a built job and this machine's Node into one executable, whose first argument is `mapper` or `reducer`. */
export async function buildStandalone(bundle: string, executable: string): Promise<void> {
  await using directory = await mkdtempDisposable(join(tmpdir(), 'millrace-'));
  const config = {
    main: resolve(bundle, 'mapper.mjs'),
    mainFormat: 'module',
    output: resolve(executable),
    disableExperimentalSEAWarning: true,
    // An executable has no file from which to read its map after a failure.
    execArgv: ['--enable-source-maps'],
  };
  await mkdir(dirname(config.output), { recursive: true });
  await writeFile(join(directory.path, 'sea.json'), JSON.stringify(config));
  const { failed, all } = await execa(process.execPath, ['--build-sea', 'sea.json'], {
    cwd: directory.path,
    all: true,
    reject: false,
  });
  if (failed) throw new RunError(`Node could not build ${executable}: ${all}`);
  // macOS runs no changed executable until it is signed again.
  if (process.platform === 'darwin') await execa('codesign', ['--sign', '-', '--force', config.output]);
}
