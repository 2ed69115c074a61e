import { ByteBuilder } from '../../formats/bytes/byte-builder.ts';
import { FILE, ITEM } from '../fields.ts';
import type { PageHandler } from '../group/page-writer.ts';
import { Partitioner } from '../group/partitioner.ts';
import type { EventSchema } from '../schema.ts';

/** What stands before the anonymous id of a device that no user appears with. */
export const ANONYMOUS_PREFIX = 'anon:';

/** Where a source has anonymous ids, the first byte of a shuffled page says what its rows are. */
export const PAGE_KINDS = { userEvents: 0, deviceEvents: 1, links: 2 };

/**
 * The schema of each kind of page that a source has. A link is a row whose user is a device, and whose item is a user
 * who appeared with it at that time.
 */
export function listRowSchemas(schema: EventSchema): EventSchema[] {
  return schema.hasAnonymousIds ? [schema, schema, { ...schema, slots: [ITEM, FILE], hasMoney: false }] : [schema];
}

/** A partitioner for each kind of page that a source has. Where it has several, each page is passed on behind its kind. */
export function createPartitioners(
  schema: EventSchema,
  partitionCount: number,
  memory: number,
  onPage: PageHandler,
): Partitioner[] {
  return listRowSchemas(schema).map((rowSchema, kind, { length }) => {
    const tagged = new ByteBuilder();
    const addKind: PageHandler = (partition, page) => {
      tagged.length = 0;
      tagged.appendByte(kind);
      tagged.append(page);
      onPage(partition, tagged.getContent());
    };
    return new Partitioner(rowSchema, partitionCount, memory / length, length > 1 ? addKind : onPage);
  });
}
