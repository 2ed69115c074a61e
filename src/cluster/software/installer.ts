import { hash } from 'node:crypto';
import { existsSync, readFileSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { join } from 'node:path';
import pRetry from 'p-retry';
import prettyMs from 'pretty-ms';
import { writeFileAtomicallySync } from '../../storage/atomic-file.ts';
import { getPackagePath } from '../../support/package-root.ts';
import { canExecute } from '../access/accounts.ts';
import { awaitAll } from '../await-all.ts';
import { type Cluster, getHomePath } from '../home.ts';
import type { Installer, Logger, Software } from '../service.ts';
import { runLogged } from '../supervisor/commands.ts';
import { terminateProcesses } from '../supervisor/processes.ts';

/** The path of a file in `conf/software/`. */
export function getRecipePath(name: string): string {
  return getPackagePath('conf/software', name);
}

/** Changes whenever the software has to be installed again. */
export function getSoftwareFingerprint({ version, recipes = [] }: Software): string {
  return hash('sha256', JSON.stringify([version, recipes.map((name) => readFileSync(getRecipePath(name), 'utf8'))]));
}

/** Installs missing or outdated software concurrently. A marker file is written last, so an interrupted step is repeated. */
export async function installSoftware(cluster: Cluster, requested: Software[], log: Logger): Promise<void> {
  const installations = new Map<string, Promise<string>>();
  const ensureInstalled = (software: Software): Promise<string> =>
    installations.getOrInsertComputed(software.name, () => install(software));
  const canServicesRun = (path: string): boolean => canExecute(cluster.serviceAccount, path);

  async function install(software: Software): Promise<string> {
    const directory = getHomePath(cluster, 'software', software.name);
    const markerFile = `${directory}.installed`;
    const fingerprint = getSoftwareFingerprint(software);
    const isInstalled =
      existsSync(directory) && existsSync(markerFile) && readFileSync(markerFile, 'utf8') === fingerprint;
    const { linkedProgram } = software;
    if (isInstalled && (!linkedProgram || canServicesRun(join(directory, linkedProgram)))) return directory;

    const startedAt = Date.now();
    log(`Installing ${software.name} ${software.version}…`);
    const logName = `install-${software.name}`;
    // A setup that was killed may have left its installer running.
    await terminateProcesses(cluster, logName);
    await rm(markerFile, { force: true });
    let programFailed = false;
    // Installers keep the user's environment, which holds their proxies and certificates.
    const run: Installer['run'] = (file, args, options) =>
      runLogged(cluster, logName, file, args, options).catch((error) => {
        programFailed = true;
        throw error;
      });
    const attemptInstall = async (): Promise<void> => {
      programFailed = false;
      await rm(directory, { recursive: true, force: true });
      await software.install(directory, { ensureInstalled, canServicesRun, run });
    };
    // Only a failed subprocess is retried, because a download failure may be transient.
    await pRetry(attemptInstall, { retries: 2, shouldRetry: () => programFailed });
    writeFileAtomicallySync(markerFile, fingerprint);
    log(`Installed ${software.name} in ${prettyMs(Date.now() - startedAt)}.`);
    return directory;
  }

  await awaitAll(requested.map(ensureInstalled));
}
