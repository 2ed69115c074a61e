import type { Step } from '../../mapreduce/step.ts';
import { type EventBatch, getMicroseconds } from '../batch.ts';
import { ANONYMOUS, USER } from '../fields.ts';
import { decodeId, NULL_ID } from '../ids.ts';
import { IdNormalizer } from '../parse/id-normalizer.ts';
import { createEventMapper } from '../steps/event-mapper.ts';
import { type HashedId, HashedIdSet } from './hashed-ids.ts';

/** The parameter that holds a `LinkQuery` as JSON. */
export const LINK_QUERY_PARAM = 'links';

/** By `user`, it selects every row of these users. By `device`, it selects the valid rows of these anonymous ids. */
export interface LinkQuery {
  by: 'user' | 'device';
  key: string;
  ids: HashedId[];
}

/** A user and an anonymous id in one row, with the earliest such row's time in Unix microseconds. */
export interface Link {
  device: string;
  user: string;
  time: number;
}

/** A step that writes the links in the rows that a `LinkQuery` selects, as JSON lines. Each mapper writes a pair once. */
export function findLinks(): Step {
  return {
    mapper: (task) =>
      createEventMapper(task, ({ settings }) => {
        const { by, key, ids }: LinkQuery = JSON.parse(task.params[LINK_QUERY_PARAM]);
        const selected = new HashedIdSet(key, ids);
        const normalizer = new IdNormalizer(settings.nullValues);
        const links = new Map<string, Link>();

        function addLinks(batch: EventBatch, text: Int32Array): void {
          const [users, devices] = [batch.slots[USER], batch.slots[ANONYMOUS]];
          for (let row = 0; row < batch.size; row++) {
            if (users[row] === NULL_ID || devices[row] === NULL_ID) continue;
            if (!selected.hasCode((by === 'user' ? users : devices)[row], text)) continue;
            const [device, user] = [decodeId(devices[row], text), decodeId(users[row], text)];
            const time = getMicroseconds(batch, row);
            const link = links.getOrInsert(JSON.stringify([device, user]), { device, user, time });
            link.time = Math.min(link.time, time);
          }
        }

        function finish(): void {
          for (const link of links.values()) task.write(`${JSON.stringify(link)}\n`);
        }

        if (by === 'device') return { addEvents: (events) => addLinks(events, events.text), finish };
        return {
          addRawRows({ batch, texts }) {
            for (const slot of [USER, ANONYMOUS]) normalizer.normalizeColumn(batch.slots[slot], batch.size, texts);
            addLinks(batch, texts.words);
          },
          finish,
        };
      }),
  };
}
