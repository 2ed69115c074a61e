import type { CommandModule } from 'yargs';
import clusterCommand from './commands/cluster.ts';
import dashboardsCommand from './commands/dashboards.ts';
import eraseCommand from './commands/erase.ts';
import exportCommand from './commands/export.ts';
import generateCommand from './commands/generate.ts';
import initCommand from './commands/init.ts';
import jobCommand from './commands/job.ts';
import nightlyCommand from './commands/nightly.ts';
import passwordCommand from './commands/password.ts';
import runCommand from './commands/run.ts';
import runsCommand from './commands/runs.ts';
import spotifyCommand from './commands/spotify.ts';
import sqlCommand from './commands/sql.ts';

/** The commands import their heavy parts lazily, so that start-up stays short. */
export const COMMANDS = [
  clusterCommand,
  dashboardsCommand,
  eraseCommand,
  exportCommand,
  generateCommand,
  initCommand,
  jobCommand,
  nightlyCommand,
  passwordCommand,
  runCommand,
  runsCommand,
  spotifyCommand,
  sqlCommand,
] as CommandModule[];
