// usage: node job.ts SCRIPT[,SCRIPT...] NAME=VALUE..., where the scripts are files in jobs/ and the rest are their variables
import { runScripts } from './run-scripts.ts';

const [scripts, ...assignments] = process.argv.slice(2);
const variables = Object.fromEntries(assignments.map((assignment) => assignment.split(/=(.*)/s, 2)));
await runScripts(
  scripts.split(',').map((script) => `jobs/${script}`),
  variables,
);
