import { existsSync, globSync, readFileSync, realpathSync } from 'node:fs';
import { rm, symlink } from 'node:fs/promises';
import { delimiter, dirname, join } from 'node:path';
import { execa } from 'execa';
import { RunError } from '../../support/errors.ts';
import type { Installer, Software } from '../service.ts';

/** Every program of this name on PATH, in order. */
export function findOnPath(name: string): string[] {
  const directories = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return directories.map((directory) => join(directory, name)).filter((file) => existsSync(file));
}

/** Creates an environment of one conda-forge package. */
export async function installFromConda(directory: string, spec: string, { run }: Installer): Promise<void> {
  const [micromamba] = findOnPath('micromamba');
  if (!micromamba) {
    throw new RunError(
      `${spec} is needed, and this machine does not have it. Millrace can fetch it from conda-forge once micromamba is ` +
        'on PATH: see https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html',
    );
  }
  await run(micromamba, ['create', '--yes', '--prefix', directory, '--override-channels', '-c', 'conda-forge', spec]);
}

/** Software that always comes from conda-forge. */
export function defineCondaPackage(name: string, version: string): Software {
  return {
    name,
    version,
    install: (directory, installer) => installFromConda(directory, `${name}=${version}`, installer),
  };
}

/** A JDK of exactly this major version: a link to the machine's, else to one from conda-forge. */
export function defineJdk(major: number): Software {
  const version = String(major);
  return {
    name: `java${version}`,
    version,
    linkedProgram: 'bin/java',
    async install(directory, { ensureInstalled, canServicesRun }) {
      const systemJdk = listSystemJdks().find((home) => readMajorVersion(home) === version && canServicesRun(home));
      const conda = { ...defineCondaPackage('openjdk', version), name: `openjdk${version}` };
      await symlink(systemJdk ?? join(await ensureInstalled(conda), 'lib/jvm'), directory);
    },
  };
}

/** A directory with `bin/python` of this minor version: the machine's, else conda-forge's. */
export function definePython(version: string): Software {
  return {
    name: `python${version}`,
    version,
    linkedProgram: 'bin/python',
    async install(directory, installer) {
      for (const candidate of [...findOnPath(`python${version}`), ...findOnPath('python3')]) {
        if (!installer.canServicesRun(candidate)) continue;
        // A version manager's shim may be broken, and Debian's Python may lack the `venv` module.
        const { stdout } = await execa(candidate, ['--version'], { reject: false });
        if (!stdout?.startsWith(`Python ${version}.`)) continue;
        const { failed } = await execa(candidate, ['-m', 'venv', '--clear', directory], { reject: false });
        if (!failed && installer.canServicesRun(join(directory, 'bin/python'))) return;
      }
      await rm(directory, { recursive: true, force: true });
      await installFromConda(directory, `python=${version}`, installer);
    },
  };
}

function listSystemJdks(): string[] {
  const fromPath = findOnPath('javac').map((javac) => dirname(dirname(realpathSync(javac))));
  const homes = [process.env.JAVA_HOME ?? [], fromPath, globSync('/usr/lib/jvm/*')].flat();
  return homes
    .filter((home) => ['bin/javac', 'release'].every((file) => existsSync(join(home, file))))
    .map((home) => realpathSync(home));
}

function readMajorVersion(javaHome: string): string | undefined {
  return /^JAVA_VERSION="(\d+)/m.exec(readFileSync(join(javaHome, 'release'), 'utf8'))?.[1];
}
