import { mkdirSync, readdirSync, readlinkSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { XMLValidator } from 'fast-xml-parser';
import { expect, onTestFinished, test } from 'vitest';
import { SERVICES } from '../../src/cluster/catalog.ts';
import { planCluster } from '../../src/cluster/plan.ts';
import { getShellSafePath } from '../../src/cluster/shell-safe-path.ts';
import { renderTemplates } from '../../src/cluster/templates.ts';
import { getPackagePath } from '../../src/support/package-root.ts';
import { createDirectory } from '../support/cli.ts';
import { testSettings } from '../support/cluster-home.ts';

const createPlan = (settings) => planCluster('/srv/millrace', settings);

test('each service is listed after its dependencies', () => {
  for (const [index, { needs }] of SERVICES.entries()) {
    expect(SERVICES.slice(0, index).map(({ name }) => name)).toEqual(expect.arrayContaining(needs));
  }
});

test('selecting services adds exactly their dependencies', () => {
  expect(createPlan({ services: ['dbt'] }).services).toEqual([
    'namenode',
    'datanode',
    'postgres',
    'metastore',
    'trino',
    'dbt',
  ]);
  expect(createPlan({}).services).toContain('hiveserver2');
  expect(createPlan({}).services).not.toContain('minio');
  expect(() => createPlan({ services: ['hbase'] })).toThrow(/no service "hbase".*hadoop/);
});

test('all ports are distinct, among the defaults and those of the tests', () => {
  const ports = [...Object.values(createPlan({}).ports), ...Object.values(createPlan(testSettings).ports)];
  expect(new Set(ports).size).toBe(2 * SERVICES.flatMap((service) => Object.keys(service.ports)).length);
});

test('a named port overrides the offset, and may not equal another port', () => {
  expect(createPlan({ portOffset: 100, ports: { trino: 7000 } }).ports).toMatchObject({ trino: 7000, namenode: 9970 });
  expect(() => createPlan({ ports: { trino: 9870 } })).toThrow('trino and namenode would both be 9870');
  expect(() => createPlan({ ports: { presto: 7000 } })).toThrow('no port "presto"');
});

test.each([8, 24, 256])(
  'on %i GiB, YARN and Trino leave memory free, and YARN holds two masters and a task',
  (memoryGiB) => {
    const { yarn, task, trino } = createPlan({ memoryGiB }).memory;
    expect(yarn).toBe(memoryGiB * 512);
    expect(yarn + trino).toBeLessThan(memoryGiB * 1024 * 0.7);
    expect(yarn).toBeGreaterThanOrEqual(2 * 1024 + task);
  },
);

test('every template belongs to a service, and renders completely with no path of the checkout', () => {
  const files = new Map(SERVICES.flatMap((service) => renderTemplates(createPlan({}), service)));
  const templates = readdirSync(getPackagePath('conf'), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(getPackagePath('conf'), join(entry.parentPath, entry.name)))
    .filter((path) => !/^(software|systemd)\//.test(path));
  expect([...files.keys()]).toEqual(expect.arrayContaining(templates));
  for (const [path, text] of files) {
    expect(text, path).not.toMatch(/\{\{|undefined|NaN/);
    expect(text, path).not.toContain(`${getPackagePath()}/`);
    if (path.endsWith('.xml')) expect(XMLValidator.validate(text), path).toBe(true);
  }
});

test('a home with a space is reached through a link, which is recreated and cannot be replaced', () => {
  const home = join(createDirectory(), 'my home');
  const link = getShellSafePath(home);
  onTestFinished(() => rmSync(link, { recursive: true }));
  expect(link).toMatch(/^[\w./-]+$/);
  rmSync(link);
  expect(readlinkSync(getShellSafePath(home))).toBe(home);
  rmSync(link);
  mkdirSync(link);
  expect(() => getShellSafePath(home)).toThrow('is not a symbolic link to');
});
