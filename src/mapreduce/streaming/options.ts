import { readFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { InputError } from '../../support/errors.ts';
import type { TaskFile } from './task-file.ts';

const PARAM_PREFIX = 'MILLRACE_PARAM_';
const DEFAULT_MEMORY = 512 << 20;

export interface StreamingOptions extends TaskFile {
  /** Files to map instead of standard input. */
  inputs: string[];
  temporaryDirectory: string;
  /** A runner started the task, and will read its log. */
  supervised: boolean;
}

/** Reads `[--task FILE] [--step N] [--side-file NAME=PATH] [--NAME VALUE] [FILE...]`, and parameters in the environment. */
export function parseOptions(args: readonly string[], env: NodeJS.ProcessEnv): StreamingOptions {
  const options: StreamingOptions = {
    step: 0,
    params: readEnvironmentParams(env),
    sideFiles: {},
    memory: DEFAULT_MEMORY,
    files: {},
    framed: { input: false, shuffle: false, output: false },
    inputs: [],
    temporaryDirectory: tmpdir(),
    supervised: false,
  };
  for (let i = 0; i < args.length; i++) {
    if (!args[i].startsWith('--')) {
      options.inputs.push(args[i]);
      continue;
    }
    const [name, value = args[++i]] = splitAssignment(args[i].slice(2));
    if (value === undefined) throw new InputError(`--${name} needs a value.`);
    if (name === 'task')
      Object.assign(options, JSON.parse(readFileSync(value, 'utf8')), { temporaryDirectory: '.', supervised: true });
    else if (name === 'step') options.step = Number(value) - 1;
    else if (name === 'side-file') Object.assign(options.sideFiles, parseSideFile(value));
    else options.params[name] = value;
  }
  return options;
}

/** Splits `NAME=VALUE` at its first equals sign, if it has one. */
export function splitAssignment(text: string): [name: string, value?: string] {
  const position = text.indexOf('=');
  return position < 0 ? [text] : [text.slice(0, position), text.slice(position + 1)];
}

/** Parses `NAME=PATH`, or a path whose base name is the name. */
export function parseSideFile(argument: string): Record<string, string> {
  const [name, path] = splitAssignment(argument);
  return path === undefined ? { [name.slice(name.lastIndexOf('/') + 1)]: name } : { [name]: path };
}

function readEnvironmentParams(env: NodeJS.ProcessEnv): Record<string, string> {
  const params: Record<string, string> = {};
  for (const [variable, value = ''] of Object.entries(env)) {
    if (!variable.startsWith(PARAM_PREFIX)) continue;
    const name = variable.slice(PARAM_PREFIX.length);
    params[name === name.toUpperCase() ? name.toLowerCase() : name] = value;
  }
  return params;
}
