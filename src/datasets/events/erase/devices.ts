import { mkdtempDisposable } from 'node:fs/promises';
import { join } from 'node:path';
import { type Erasure, omitErasure } from '../../../events/erasure/erasure.ts';
import { LINK_QUERY_PARAM, type Link, type LinkQuery } from '../../../events/erasure/find-links.ts';
import { HashedIdSet } from '../../../events/erasure/hashed-ids.ts';
import { readLines } from '../../../formats/bytes/read-lines.ts';
import { getBuiltInJobBundle } from '../../../mapreduce/built-in.ts';
import { MAIN_OUTPUT } from '../../../mapreduce/step.ts';
import { compareBytes } from '../../../support/compare-bytes.ts';
import type { EventsRun } from '../compute/events-run.ts';
import { runOnEvents } from '../compute/run-job.ts';

/**
 * Returns `erasure` with every anonymous id that an erased user appears with in the input of `runs`. Such an id is
 * erased, unless its first valid link is to a user who is not: the tables then give that user its events.
 */
export async function addLinkedDevices(erasure: Erasure, runs: readonly EventsRun[]): Promise<Erasure> {
  const { key } = erasure;
  const users = new HashedIdSet(key, erasure.users);
  const devices = new HashedIdSet(key, erasure.devices);
  const sharedDevices = new HashedIdSet(key, erasure.sharedDevices);
  const userLinks = await queryLinks(runs, { by: 'user', key, ids: erasure.users });
  const candidates = new Set(userLinks.map(({ device }) => device).filter((device) => !devices.has(device)));
  if (candidates.size === 0) return erasure;

  const hashedCandidates = new HashedIdSet(key);
  for (const device of candidates) hashedCandidates.add(device);
  const deviceLinks = await queryLinks(runs, { by: 'device', key, ids: hashedCandidates.listEntries() });
  const owners = new Map<string, string>();
  for (const { device, user } of deviceLinks.sort((a, b) => a.time - b.time || compareBytes(a.user, b.user)))
    owners.getOrInsert(device, user);
  for (const device of candidates) {
    const owner = owners.get(device);
    (owner === undefined || users.has(owner) ? devices : sharedDevices).add(device);
  }
  return { ...erasure, devices: devices.listEntries(), sharedDevices: sharedDevices.listEntries() };
}

async function queryLinks(runs: readonly EventsRun[], query: LinkQuery): Promise<Link[]> {
  const links: Link[] = [];
  for (const { plan, runner, scratch, signal, onProgress } of runs) {
    await using workspace = await mkdtempDisposable(join(scratch, 'links-'));
    const { outputs } = await runOnEvents(getBuiltInJobBundle('find_links'), {
      plan: { ...plan, settings: omitErasure(plan.settings) },
      runner: (job) => runner({ ...job, params: { ...job.params, [LINK_QUERY_PARAM]: JSON.stringify(query) } }),
      scratch: workspace.path,
      signal,
      onProgress,
    });
    for (const line of outputs[MAIN_OUTPUT].values().flatMap(readLines)) links.push(JSON.parse(line));
  }
  return links;
}
