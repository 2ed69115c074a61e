import type { EventsConfig } from '../config.ts';

/** The project's own files, which are never input when they lie under an input directory. */
export function listOwnPaths(config: EventsConfig, flags: Record<string, string | false | undefined> = {}): string[] {
  const { spotify } = config as { spotify?: { landing: string } };
  const jobFiles = config.jobs.flatMap(({ file, sideFiles }) => [file, ...Object.values(sideFiles)]);
  const tableFiles = [...config.metrics, ...config.models, ...config.checks.map(({ file }) => file)];
  const transforms = [config, ...Object.values(config.sources)].map(({ transform }) => transform);
  return [config.file, spotify?.landing, flags.spotify, ...jobFiles, ...tableFiles, ...transforms].filter(
    (path) => typeof path === 'string',
  );
}
