import { createDistribution, getQuantile, type RandomSequence } from '../random.ts';
import { type Product, pickCategory, pickProduct } from './catalog.ts';
import type { Visitor } from './visitors.ts';

/** The page of each event. A product's id follows the paths that end in a slash. */
export const EVENT_PATHS = {
  page_view: '',
  search: 'search',
  view_item: 'p/',
  add_to_wishlist: 'p/',
  add_to_cart: 'p/',
  sign_up: 'account',
  login: 'account',
  begin_checkout: 'checkout',
  purchase: 'checkout/done',
  refund: 'account/returns',
};

export type EventName = keyof typeof EVENT_PATHS;

/** A product in a cart or an order. `quantity` and `orderNumber` are 0 where they do not apply. */
export interface Line {
  product: Product;
  quantity: number;
  orderNumber: number;
}

export interface ShopEvent {
  name: EventName;
  /** Milliseconds since the visit's first event. */
  elapsedMs: number;
  isLoggedIn: boolean;
  line: Line | undefined;
}

// biome-ignore format: probability, value
const GAP_MS = createDistribution([[0, 2000], [0.3, 18_000], [0.6, 50_000], [0.9, 170_000], [0.99, 500_000], [1, 1_200_000]]);
const MAX_VIEWS = 40;

/** The probability that a checkout is completed, by device type. */
const PURCHASE_PROBABILITIES = [0.5, 0.7, 0.6];

/** Simulates the events of one visit. */
export class Visit {
  readonly visitor: Visitor;
  readonly events: ShopEvent[] = [];
  readonly cart: Line[] = [];
  /** The lines that the visit purchased. */
  orderLines: Line[] = [];
  readonly #random: RandomSequence;
  #elapsedMs = 0;
  #isLoggedIn: boolean;

  constructor(visitor: Visitor, random: RandomSequence) {
    this.visitor = visitor;
    this.#random = random;
    this.#isLoggedIn = visitor.hasAccount && !visitor.isNew && random.nextBoolean(0.6);
  }

  get durationMs(): number {
    return this.#elapsedMs;
  }

  /** Adds searches and product views, and fills `cart`. */
  browseProducts(): void {
    const random = this.#random;
    let category = pickCategory(random);
    if (random.nextBoolean(0.45)) {
      this.#addEvent('page_view');
      if (random.nextBoolean(0.3)) return;
      if (random.nextBoolean(0.25)) this.#logIn();
    }
    for (let viewCount = 1; viewCount <= MAX_VIEWS; viewCount++) {
      this.#viewProduct(pickProduct(random, category));
      if (random.nextBoolean(viewCount === 1 ? 0.38 : 0.2)) return;
      if (random.nextBoolean(0.2)) {
        this.#addEvent('search');
        category = pickCategory(random);
      }
    }
  }

  /** Adds a checkout of `cart`, and sets `orderLines` unless the visitor abandons it. */
  checkOutCart(cart: Line[], orderNumber: number): void {
    this.#addEvent('begin_checkout');
    this.#logIn();
    if (!this.#random.nextBoolean(PURCHASE_PROBABILITIES[this.visitor.deviceType])) return;
    this.orderLines = cart.map(({ product, quantity }) => ({ product, quantity, orderNumber }));
    // A reloaded confirmation page sends the order again, with new event ids.
    for (let loadCount = this.#random.nextBoolean(0.04) ? 2 : 1; loadCount > 0; loadCount--) {
      for (const [index, line] of this.orderLines.entries()) this.#addEvent('purchase', line, index === 0);
    }
  }

  /** Adds the refund of one line of an earlier order. */
  refundLine(line: Line): void {
    this.#isLoggedIn = this.visitor.hasAccount;
    this.#addEvent('refund', line);
  }

  /** Adds an event, at the time of the previous one unless `hasGap`. */
  #addEvent(name: EventName, line?: Line, hasGap = true): void {
    if (hasGap && this.events.length > 0) this.#elapsedMs += getQuantile(GAP_MS, this.#random.nextFraction()) | 0;
    this.events.push({ name, elapsedMs: this.#elapsedMs, isLoggedIn: this.#isLoggedIn, line });
  }

  #viewProduct(product: Product): void {
    const random = this.#random;
    const viewedLine = { product, quantity: 0, orderNumber: 0 };
    this.#addEvent('view_item', viewedLine);
    if (random.nextBoolean(0.025)) this.#addEvent('add_to_wishlist', viewedLine);
    const intent = (this.visitor.hasAccount ? 1 : 0.55) * (this.cart.length > 0 ? 3 : 1);
    if (!random.nextBoolean(intent * product.cartProbability)) return;
    if (this.cart.some((line) => line.product === product)) return;
    const quantity = product.priceCents < 3000 && random.nextBoolean(0.35) ? 2 + random.nextInteger(3) : 1;
    const line = { product, quantity, orderNumber: 0 };
    this.cart.push(line);
    this.#addEvent('add_to_cart', line);
  }

  #logIn(): void {
    if (this.#isLoggedIn || !this.visitor.hasAccount) return;
    this.#isLoggedIn = true;
    this.#addEvent(this.visitor.isNew ? 'sign_up' : 'login');
  }
}
