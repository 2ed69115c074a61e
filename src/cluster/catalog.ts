import { InputError, RunError } from '../support/errors.ts';
import type { Cluster } from './home.ts';
import type { Service } from './service.ts';
import { airflow, dagProcessor, scheduler, taskRunner } from './services/airflow.ts';
import { dbt } from './services/dbt.ts';
import { datanode, namenode } from './services/hdfs.ts';
import { hiveserver2, metastore } from './services/hive.ts';
import { minio } from './services/minio.ts';
import { postgres } from './services/postgres.ts';
import { redis } from './services/redis.ts';
import { spark } from './services/spark.ts';
import { superset } from './services/superset.ts';
import { trino } from './services/trino.ts';
import { jobhistory, nodemanager, resourcemanager, secondNodemanager } from './services/yarn.ts';

/** Every service, in dependency order. */
export const SERVICES: Service[] = [
  namenode,
  datanode,
  resourcemanager,
  nodemanager,
  secondNodemanager,
  jobhistory,
  postgres,
  metastore,
  hiveserver2,
  spark,
  trino,
  dbt,
  minio,
  redis,
  superset,
  airflow,
  taskRunner,
  scheduler,
  dagProcessor,
];

/** The services that `names` select by service or group name. `all` omits the optional ones. */
export function resolveServices(names: string[]): Service[] {
  const matches = (service: Service, name: string): boolean =>
    name === service.name || name === service.group || (name === 'all' && service.presence !== 'optional');
  const unknown = names.find((name) => !SERVICES.some((service) => matches(service, name)));
  if (unknown !== undefined) {
    const known = new Set(SERVICES.flatMap(({ group, name }) => (group ? [group, name] : [name])));
    throw new InputError(`There is no service "${unknown}". Choose from: all, ${[...known].join(', ')}.`);
  }
  return SERVICES.filter((service) => names.some((name) => matches(service, name)));
}

/** `services` and their transitive dependencies, in start order. */
export function addDependencies(services: Service[]): Service[] {
  const requiredNames = new Set(services.map(({ name }) => name));
  for (const { name, needs } of SERVICES.toReversed()) {
    if (requiredNames.has(name)) for (const dependency of needs) requiredNames.add(dependency);
  }
  return SERVICES.filter(({ name }) => requiredNames.has(name));
}

/** The installed services that `names` select, or all of them if `names` is empty. */
export function getInstalledServices(cluster: Cluster, names: string[] = []): Service[] {
  const isInstalled = ({ name }: Service): boolean => cluster.services.includes(name);
  const missing = names.find((name) => !resolveServices([name]).some(isInstalled));
  if (missing) throw new RunError(`${missing} is not set up. Add it with: millrace cluster setup ${missing}`);
  return (names.length > 0 ? resolveServices(names) : SERVICES).filter(isInstalled);
}
