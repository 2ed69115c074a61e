// Imports the modules that a command loads, so that Node writes their bytecode to NODE_COMPILE_CACHE.
import { globSync } from 'node:fs';
import { pathToFileURL } from 'node:url';

for (const file of globSync(['dist/cli/program.mjs', 'dist/jobs/*/mapper.mjs'])) await import(pathToFileURL(file).href);
