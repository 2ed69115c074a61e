import { compareBytes } from '../../support/compare-bytes.ts';
import { getMicroseconds } from '../batch.ts';
import { IdDictionary } from '../dictionary.ts';
import { PageFile } from '../group/page-file.ts';
import type { PageHandler } from '../group/page-writer.ts';
import { Partitioner } from '../group/partitioner.ts';
import { EventTable } from '../group/table.ts';
import { decodeId, hashId, IdTexts } from '../ids.ts';
import type { EventSchema } from '../schema.ts';
import { ANONYMOUS_PREFIX, listRowSchemas, PAGE_KINDS } from './page-kinds.ts';

const MAX_HELD_BYTES = 32 << 20;

export interface IdentityResolverOptions {
  schema: EventSchema;
  partitionCount: number;
  memory: number;
  scratch(): string;
  /** Gets the pages by user. */
  onPage: PageHandler;
}

/** The reduce side of identity resolution: gives each device's events the user who appears with that device first. */
export class IdentityResolver {
  readonly #options: IdentityResolverOptions;
  readonly #partitioner: Partitioner;
  readonly #events: EventTable;
  readonly #links: EventTable;
  readonly #devices = { users: new IdDictionary() };
  /** By device: the earliest link, and the code of its user among `#userTexts`. */
  #firstLinks: { time: number; user: string }[] = [];
  #userCodes: number[] = [];
  readonly #userTexts = new IdTexts();

  constructor(options: IdentityResolverOptions) {
    const { schema, partitionCount, memory, onPage } = options;
    this.#options = options;
    this.#partitioner = new Partitioner(schema, partitionCount, memory, onPage);
    this.#events = new EventTable(schema);
    this.#links = new EventTable(listRowSchemas(schema)[PAGE_KINDS.links]);
  }

  /** Takes all that `DeviceRouter` sent to one partition. */
  resolvePartition(partition: number, pages: Iterable<Uint8Array>): void {
    const { memory, scratch, onPage } = this.#options;
    using cleanUp = new DisposableStack();
    // A device's events may come before its links, so they wait: in memory, and on disk past a limit.
    const heldPages: Uint8Array[] = [];
    let heldBytes = 0;
    let spilled: PageFile | undefined;
    for (const tagged of pages) {
      const page = tagged.subarray(1);
      if (tagged[0] === PAGE_KINDS.userEvents) onPage(partition, page);
      else if (tagged[0] === PAGE_KINDS.links) this.#addLinks(page);
      else if (heldBytes < Math.min(MAX_HELD_BYTES, memory / 4)) {
        heldPages.push(new Uint8Array(page));
        heldBytes += page.length;
      } else {
        spilled ??= cleanUp.use(new PageFile(scratch()));
        spilled.append(page);
      }
    }
    for (const page of heldPages) this.#resolvePage(page);
    for (let index = 0; spilled && index < spilled.pageCount; index++) this.#resolvePage(spilled.read(index));
    this.#devices.users.clear();
    this.#userTexts.clear();
    this.#firstLinks = [];
    this.#userCodes = [];
  }

  finish(): void {
    this.#partitioner.finish();
  }

  #addLinks(page: Uint8Array): void {
    const links = this.#links;
    links.load(page, this.#devices);
    for (let row = 0; row < links.size; row++) {
      const time = getMicroseconds(links, row);
      const first = this.#firstLinks[links.user[row]];
      if (first && first.time < time) continue;
      const user = decodeId(links.item[row], links.text);
      if (!first || time < first.time || compareBytes(user, first.user) < 0)
        this.#firstLinks[links.user[row]] = { time, user };
    }
    links.clear();
  }

  #resolvePage(page: Uint8Array): void {
    const events = this.#events;
    const devices = this.#devices.users;
    events.load(page, this.#devices);
    for (let device = this.#userCodes.length; device < devices.size; device++)
      this.#userCodes.push(
        this.#userTexts.encode(this.#firstLinks[device]?.user ?? ANONYMOUS_PREFIX + devices.getText(device)),
      );
    for (let row = 0, device = -1, user = 0, hash = 0; row < events.size; row++) {
      if (events.user[row] !== device) {
        device = events.user[row];
        user = events.addText(this.#userCodes[device], this.#userTexts.words);
        hash = hashId(user, events.text);
      }
      events.user[row] = user;
      this.#partitioner.addTableRow(hash, events, row);
    }
    events.clear();
  }
}
