import { existsSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Logger } from '../../cluster/service.ts';
import { writeFileAtomicallySync } from '../../storage/atomic-file.ts';
import { InputError } from '../../support/errors.ts';
import type { Config } from '../config.ts';

const FORMAT = 1;
/** The variables that scheduled runs inherit from the user's environment: paths and endpoints, but no secrets. */
const INHERITED =
  /^(PATH|HOME|MILLRACE_OUT|TMPDIR|XDG_CACHE_HOME|JAVA_HOME|HADOOP_(HOME|CONF_DIR)|KRB5CCNAME|AWS_(PROFILE|REGION|ENDPOINT_URL_S3))$/;

/** `timezone` is the default for `nightly.timezone`. */
type ScheduleConfig = Config & { timezone?: string };

/** The file from which the DAG takes its settings. Only the owner reads it, since it holds the webhook's address. */
export function getNightlySettingsPath(home: string): string {
  return join(home, 'nightly.json');
}

/**
 * Writes the schedule for Airflow, with the working directory as that of scheduled runs. In a directory without a
 * config file it keeps the settings that were applied before, so that adding a service does not remove the input.
 */
export async function applyNightly(
  home: string,
  config: ScheduleConfig,
  configFlag: string | undefined,
  log: Logger,
): Promise<void> {
  const file = getNightlySettingsPath(home);
  const configPath = configFlag ?? process.env.MILLRACE_CONFIG;
  if (configPath || existsSync('millrace.yaml') || !existsSync(file)) {
    writeFileAtomicallySync(file, JSON.stringify(createSettings(config, configPath), null, 2), 0o600);
  }
  const { at, timezone, folder: directory, environment } = JSON.parse(readFileSync(file, 'utf8'));
  const configFile = environment.MILLRACE_CONFIG ?? join(directory, 'millrace.yaml');
  log(`Airflow runs the pipeline at ${at} ${timezone} in ${directory}, on the input that ${configFile} names.`);
}

function createSettings(config: ScheduleConfig, configFile: string | undefined) {
  const { at, timezone = config.timezone, timeoutMinutes, retryMinutes, webhook } = config.nightly;
  const inherited = Object.entries(process.env).filter(([name]) => INHERITED.test(name));
  return {
    format: FORMAT,
    at,
    timezone: normalizeTimeZone(timezone ?? Temporal.Now.timeZoneId()),
    timeoutMinutes,
    retryMinutes,
    webhook,
    folder: resolve(),
    environment: { ...Object.fromEntries(inherited), MILLRACE_CONFIG: configFile && resolve(configFile) },
  };
}

/** Airflow accepts only IANA names, in their canonical letter case. */
function normalizeTimeZone(name: string): string {
  try {
    if (/^[a-z]/i.test(name)) return new Temporal.ZonedDateTime(0n, name).timeZoneId;
  } catch {}
  throw new InputError(`nightly.timezone takes an IANA name such as Europe/Berlin, not "${name}".`);
}
