// usage: node main.ts OUTPUT_DIRECTORY VARIABLES_AS_JSON SCRIPT...
import { mkdirSync } from 'node:fs';
import { runScripts } from './run-scripts.ts';

const [outputDirectory, variables, ...scripts] = process.argv.slice(2);
mkdirSync(outputDirectory, { recursive: true });
process.chdir(outputDirectory);
await runScripts(scripts, JSON.parse(variables));
