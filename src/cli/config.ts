import { existsSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import * as v from 'valibot';
import type { EventsConfig } from '../datasets/events/config.ts';
import type { SpotifyDatasetConfig } from '../datasets/spotify/config.ts';
import { createPipelineConfig } from '../pipeline/config.ts';
import { listVerifiers } from '../pipeline/graph.ts';
import { getErrorMessage, InputError } from '../support/errors.ts';
import { DATASETS } from './datasets.ts';

/** The config file where neither `--config` nor `MILLRACE_CONFIG` names one. */
export const DEFAULT_CONFIG_FILE = 'millrace.yaml';

/** All of `millrace.yaml`. */
export type FullConfig = EventsConfig & SpotifyDatasetConfig;

/** The pipeline's config entries and those of each dataset. */
export const configSchema = v.strictObject(
  Object.assign(createPipelineConfig(listVerifiers(DATASETS)), ...DATASETS.map(({ configEntries }) => configEntries)),
) as v.GenericSchema as v.GenericSchema<unknown, FullConfig>;

/** Reads the file named by `--config` or `MILLRACE_CONFIG`, else `millrace.yaml` in the working directory, else the defaults. */
export async function loadConfig(flag?: string): Promise<FullConfig> {
  const file =
    flag ?? process.env.MILLRACE_CONFIG ?? (existsSync(DEFAULT_CONFIG_FILE) ? DEFAULT_CONFIG_FILE : undefined);
  const result = v.safeParse(configSchema, file ? await readYaml(file) : {});
  if (result.success) return { ...result.output, file };
  const problems = result.issues.map((issue) => {
    const problem = issue.expected === 'never' ? 'no such setting' : issue.message;
    return `${v.getDotPath(issue) ?? 'top level'}: ${problem}`;
  });
  throw new InputError(`${file}: ${problems.join('; ')}`);
}

async function readYaml(file: string): Promise<unknown> {
  const { parse } = await import('yaml');
  try {
    // The parser does not end a line at a lone CR, so a comment would hide every setting after it.
    return parse((await readFile(file, 'utf8')).replace(/\r\n?/g, '\n')) ?? {};
  } catch (error) {
    throw new InputError(`Cannot read the config file ${file}: ${getErrorMessage(error)}`);
  }
}
