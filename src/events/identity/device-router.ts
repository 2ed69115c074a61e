import { type EventBatch, getMicroseconds } from '../batch.ts';
import { IdDictionary } from '../dictionary.ts';
import { ANONYMOUS, FILE } from '../fields.ts';
import type { PageHandler } from '../group/page-writer.ts';
import type { Partitioner } from '../group/partitioner.ts';
import { NULL_ID } from '../ids.ts';
import type { EventSchema } from '../schema.ts';
import { createPartitioners } from './page-kinds.ts';

/** Small enough for the processor's cache. Forgetting a device costs only a repeated link. */
const MAX_CACHED_DEVICES = 1 << 15;

/** The map side of identity resolution: partitions events that have a user id by it, and the others and links by device. */
export class DeviceRouter {
  readonly #userEvents: Partitioner;
  readonly #deviceEvents: Partitioner;
  readonly #links: Partitioner;
  readonly #devices = new IdDictionary();
  /** By device: the earliest time of a link that was sent. */
  #linkTimes: number[] = [];
  #file = NULL_ID;

  constructor(schema: EventSchema, partitionCount: number, memory: number, onPage: PageHandler) {
    [this.#userEvents, this.#deviceEvents, this.#links] = createPartitioners(schema, partitionCount, memory, onPage);
  }

  /** It overwrites the batch's users and items. */
  addBatch(events: EventBatch): void {
    const { user, item, size } = events;
    const devices = events.slots[ANONYMOUS];
    // Each file needs its own links, since the others may be removed from the event store.
    if (this.#devices.size > MAX_CACHED_DEVICES || events.slots[FILE][0] !== this.#file) {
      this.#file = events.slots[FILE][0];
      this.#devices.clear();
      this.#linkTimes = [];
    }
    for (let row = 0; row < size; row++) {
      if (user[row] === NULL_ID) {
        user[row] = devices[row];
        this.#deviceEvents.addRow(events, row);
        continue;
      }
      this.#userEvents.addRow(events, row);
      if (devices[row] === NULL_ID || !this.#mayBeFirstLink(events, row)) continue;
      item[row] = user[row];
      user[row] = devices[row];
      this.#links.addRow(events, row);
    }
  }

  finish(): void {
    for (const partitioner of [this.#userEvents, this.#deviceEvents, this.#links]) partitioner.finish();
  }

  #mayBeFirstLink(events: EventBatch, row: number): boolean {
    const device = this.#devices.indexOf(events.slots[ANONYMOUS][row], events.text);
    const time = getMicroseconds(events, row);
    if (device < this.#linkTimes.length && this.#linkTimes[device] < time) return false;
    this.#linkTimes[device] = time;
    return true;
  }
}
