import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';

/** The name of the shipped Node executable in a container's working directory. */
export const RUNTIME_LINK = 'millrace-node';
/** Node's official Linux binaries need it, and a minimal Debian or Ubuntu lacks it. */
const LIBATOMIC = 'libatomic.so.1';

/**
 * The files that workers need to run the Node executable `runtime`, with their names in a container's working directory,
 * which MapReduce puts on `LD_LIBRARY_PATH`. The library is the one beside `runtime`, or else the one that this process
 * has loaded. A worker's loader skips a library of another architecture.
 */
export function listRuntimeFiles(runtime: string): { file: string; link: string }[] {
  const adjacent = join(dirname(runtime), LIBATOMIC);
  const library = existsSync(adjacent) ? adjacent : findLoadedLibrary(LIBATOMIC);
  return [{ file: runtime, link: RUNTIME_LINK }, ...(library ? [{ file: library, link: LIBATOMIC }] : [])];
}

function findLoadedLibrary(name: string): string | undefined {
  // The report would otherwise look up the host name of every open socket.
  Object.assign(process.report, { excludeNetwork: true });
  const { sharedObjects } = process.report.getReport() as { sharedObjects: string[] };
  return sharedObjects.find((path) => basename(path) === name);
}
