import { writeDigits, writeFourDigits } from '../../../formats/bytes/digits.ts';
import { ID_STYLES } from '../ids.ts';
import { PRODUCTS } from './catalog.ts';
import { encodeText, writeText } from './encoded-text.ts';
import { EVENT_PATHS, type ShopEvent } from './visit.ts';
import { COUNTRIES, DEVICE_TYPES, TRAFFIC_SOURCES, type Visitor } from './visitors.ts';

const HEADER = encodeText(
  'event_id,timestamp,anonymous_id,user_id,event,product_id,category,price,quantity,order_id,device,country,utm_source,page_url\n',
);
const CHUNK_BYTES = 400_000;
/** An upper bound on the size of one visit's rows. */
const MAX_VISIT_BYTES = 1 << 18;
const DAY_MS = 86_400_000;
const FIRST_ID_NUMBER = 100_001;
const [COMMA, COLON, POINT, NEWLINE, ZERO, UTC, EVENT, DEVICE, USER, ORDER] = Buffer.from(',:.\n0ZeduW');

// Cells are encoded once, and copied for each row.
const EVENT_CELLS = Object.fromEntries(
  Object.entries(EVENT_PATHS).map(([name, path]) => [
    name,
    { name: encodeText(`,${name},`), path: encodeText(path), hasProductPath: path.endsWith('/') },
  ]),
);
const PRODUCT_IDS = PRODUCTS.map(({ id }) => encodeText(id));
const PRODUCT_CELLS = PRODUCTS.map(({ id, category, priceCents }) =>
  encodeText(`${id},${category.includes(',') ? `"${category}"` : category},${(priceCents / 100).toFixed(2)},`),
);
const EMPTY_PRODUCT_CELLS = encodeText(',,,');
const VISITOR_CELLS = DEVICE_TYPES.map((deviceType) =>
  COUNTRIES.map((country) =>
    TRAFFIC_SOURCES.map((source) => encodeText(`,${deviceType},${country},${source},https://shop.example/`)),
  ),
);

/** Encodes events as CSV rows in one reused buffer. */
export class RowWriter {
  readonly #bytes = Buffer.alloc(CHUNK_BYTES + MAX_VISIT_BYTES);
  readonly #view = new DataView(this.#bytes.buffer);
  #length = 0;
  #utcDay = -1;
  #datePrefix = encodeText('');

  get isFull(): boolean {
    return this.#length >= CHUNK_BYTES;
  }

  /** Empties the buffer and returns a copy of its content. */
  takeChunk(): Buffer {
    const chunk = Buffer.copyBytesFrom(this.#bytes, 0, this.#length);
    this.#length = 0;
    return chunk;
  }

  writeHeader(): void {
    this.#length = writeText(this.#view, this.#length, HEADER);
  }

  /** Writes one row. `eventKey` determines its event id, and `timeMs` is in Unix milliseconds. */
  writeRow(eventKey: number, timeMs: number, visitor: Visitor, { name, isLoggedIn, line }: ShopEvent): void {
    const bytes = this.#bytes;
    const view = this.#view;
    const cells = EVENT_CELLS[name];
    let offset = ID_STYLES.uuid(view, this.#length, eventKey, EVENT);
    offset = this.#writeTimestamp(timeMs, offset);
    offset = ID_STYLES.uuid(view, offset, visitor.deviceKey, DEVICE);
    bytes[offset++] = COMMA;
    if (isLoggedIn) offset = ID_STYLES.prefixed(view, offset, FIRST_ID_NUMBER + visitor.person, USER);
    offset = writeText(view, offset, cells.name);
    offset = writeText(view, offset, line ? PRODUCT_CELLS[line.product.index] : EMPTY_PRODUCT_CELLS);
    if (line?.quantity) offset = writeDigits(view, offset, line.quantity);
    bytes[offset++] = COMMA;
    if (line?.orderNumber) offset = ID_STYLES.prefixed(view, offset, FIRST_ID_NUMBER + line.orderNumber, ORDER);
    offset = writeText(view, offset, VISITOR_CELLS[visitor.deviceType][visitor.country][visitor.trafficSource]);
    offset = writeText(view, offset, cells.path);
    if (line && cells.hasProductPath) offset = writeText(view, offset, PRODUCT_IDS[line.product.index]);
    bytes[offset++] = NEWLINE;
    this.#length = offset;
  }

  /** Writes `,YYYY-MM-DDTHH:MM:SS.mmmZ,`. */
  #writeTimestamp(timeMs: number, start: number): number {
    const utcDay = Math.floor(timeMs / DAY_MS);
    if (utcDay !== this.#utcDay) {
      this.#utcDay = utcDay;
      this.#datePrefix = encodeText(`,${new Date(timeMs).toISOString().slice(0, 11)}`);
    }
    const dayMs = (timeMs - utcDay * DAY_MS) | 0;
    let offset = writeText(this.#view, start, this.#datePrefix);
    offset = this.#writeTwoDigits((dayMs / 3_600_000) | 0, COLON, offset);
    offset = this.#writeTwoDigits(((dayMs / 60_000) | 0) % 60, COLON, offset);
    // The milliseconds' fourth digit, a leading zero, is overwritten by the decimal point.
    const end = writeFourDigits(this.#view, offset + 2, dayMs % 1000);
    this.#writeTwoDigits(((dayMs / 1000) | 0) % 60, POINT, offset);
    this.#bytes[end] = UTC;
    this.#bytes[end + 1] = COMMA;
    return end + 2;
  }

  #writeTwoDigits(value: number, separator: number, offset: number): number {
    this.#bytes[offset] = ZERO + ((value / 10) | 0);
    this.#bytes[offset + 1] = ZERO + (value % 10);
    this.#bytes[offset + 2] = separator;
    return offset + 3;
  }
}
