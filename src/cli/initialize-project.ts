import { existsSync } from 'node:fs';
import { mkdtempDisposable, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import * as v from 'valibot';
import { proposeConfig } from '../datasets/events/init/propose-config.ts';
import { openRemoteFiles } from '../engines/hadoop/remote-files.ts';
import { findInputs } from '../storage/find-inputs.ts';
import { getErrorMessage, InputError } from '../support/errors.ts';
import { configSchema, DEFAULT_CONFIG_FILE } from './config.ts';
import { trapSignals } from './interrupt.ts';

/** Writes a config for `inputs`, and a starter transform if they need one. It replaces no file. Returns a summary. */
export async function initializeProject(inputs: string[], configFlag?: string): Promise<string> {
  const configPath = configFlag ?? process.env.MILLRACE_CONFIG ?? DEFAULT_CONFIG_FILE;
  if (existsSync(configPath))
    throw new InputError(`${configPath} exists already. Name a new file with --config, or remove this one.`);
  if (inputs.includes('-')) throw new InputError('init takes files, since the config names them for later runs.');
  const transformPath = findFreePath(join(dirname(configPath), 'transform'));

  await using scratch = await mkdtempDisposable(join(tmpdir(), 'millrace-init-'));
  using interrupt = trapSignals();
  await using remoteFiles = openRemoteFiles(v.parse(configSchema, {}), interrupt.signal);
  const files = await findInputs(inputs, [], scratch.path, { remoteFiles });
  const { config, transform, summary } = await proposeConfig({
    inputs,
    files,
    remoteFiles,
    transformPath,
    scratch: scratch.path,
  });
  interrupt.signal.throwIfAborted();
  await writeNewFile(configPath, config);
  if (transform) await writeNewFile(transformPath, transform);
  const command = configFlag ? `millrace run --config ${configFlag}` : 'millrace run';
  return `${summary}\nWrote ${configPath}${transform ? ` and ${transformPath}` : ''}. Review ${transform ? 'both' : 'it'}, then use "${command}".`;
}

function findFreePath(stem: string, attempt = 1): string {
  const path = attempt === 1 ? `${stem}.ts` : `${stem}-${attempt}.ts`;
  return existsSync(path) ? findFreePath(stem, attempt + 1) : path;
}

async function writeNewFile(path: string, text: string): Promise<void> {
  await writeFile(path, text, { flag: 'wx' }).catch((error) => {
    throw new InputError(`Cannot write ${path}: ${getErrorMessage(error)}`);
  });
}
