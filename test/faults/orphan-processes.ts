import { readdirSync, readFileSync } from 'node:fs';

const MARKER_VARIABLE = 'MILLRACE_FAULT_TEST';
const markerValue = crypto.randomUUID();

/** An environment that marks a command, and all that it starts. Services do not inherit it. */
export const markerEnv = { [MARKER_VARIABLE]: markerValue };

/** The command lines of the processes that are marked, or that name `directory`, as dbt does, whose environment is its own. */
export function listOrphanProcesses(directory) {
  const readProcFile = (pid, file) => {
    try {
      return readFileSync(`/proc/${pid}/${file}`, 'utf8').split('\0');
    } catch {
      return [];
    }
  };
  return readdirSync('/proc')
    .filter((pid) => /^\d+$/.test(pid))
    .map((pid) => [readProcFile(pid, 'cmdline').join(' '), readProcFile(pid, 'environ')])
    .filter(([command, env]) => command.includes(directory) || env.includes(`${MARKER_VARIABLE}=${markerValue}`))
    .map(([command]) => command);
}
