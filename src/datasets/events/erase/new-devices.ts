import type { EventsRunContext } from '../context.ts';
import { PENDING_NOTE } from '../record.ts';
import { removeEventStore } from '../store/location.ts';
import { EventTableReader } from '../table-reader.ts';
import { addLinkedDevices } from './devices.ts';
import { readErasureList, writeErasureList } from './list.ts';

/**
 * If the run's tables were computed from a row of an erased user with an unlisted anonymous id, adds such ids to the
 * list and to the plan, and returns true. The tables must then be computed again.
 */
export async function addNewDevices(context: EventsRunContext): Promise<boolean> {
  const { plan, directory, outputDirectory } = context;
  const { erasure } = plan.settings;
  if (!erasure || !new EventTableReader(directory).accounting.reasons?.erased_new_device) return false;
  const extended = await addLinkedDevices(erasure, [context]);
  writeErasureList(outputDirectory, extended);
  await removeEventStore(context);
  plan.settings.erasure = extended;
  await context.savePlan();
  return true;
}

/** A note for the run's record if earlier runs may still have a listed id. */
export function describePendingErasure({ outputDirectory, hadoop }: EventsRunContext): string[] {
  return readErasureList(outputDirectory)?.pendingEngines.includes(hadoop ? 'hadoop' : 'local') ? [PENDING_NOTE] : [];
}
