import { join } from 'node:path';
import type { Software } from '../service.ts';
import { getRecipePath } from './installer.ts';
import { definePython } from './machine.ts';

const DEFAULT_PYTHON_VERSION = '3.15';

const uv: Software = {
  name: 'uv',
  version: '0.14.0',
  async install(directory, { ensureInstalled, run }) {
    await run(join(await ensureInstalled(definePython(DEFAULT_PYTHON_VERSION)), 'bin/python'), [
      '-m',
      'venv',
      directory,
    ]);
    await run(join(directory, 'bin/python'), ['-m', 'pip', 'install', `uv==${uv.version}`]);
  },
};

/** A virtual environment from `conf/software/NAME.txt`, which pins every package, so no resolver runs. */
export function definePythonEnvironment(
  name: string,
  version: string,
  pythonVersion: string = DEFAULT_PYTHON_VERSION,
): Software {
  const requirements = `${name}.txt`;
  return {
    name,
    version: `${version} on Python ${pythonVersion}`,
    recipes: [requirements],
    linkedProgram: 'bin/python',
    async install(directory, { ensureInstalled, run }) {
      const program = join(await ensureInstalled(uv), 'bin/uv');
      const interpreter = join(await ensureInstalled(definePython(pythonVersion)), 'bin/python');
      const options = { env: { UV_SYSTEM_CERTS: '1' } };
      await run(program, ['venv', '--no-project', '--python', interpreter, directory], options);
      await run(
        program,
        ['pip', 'sync', '--compile-bytecode', '--python', directory, getRecipePath(requirements)],
        options,
      );
    },
  };
}
