import { createHistogramDistribution, getQuantile, type RandomSequence, randomFraction } from '../random.ts';

export interface Product {
  id: string;
  category: string;
  priceCents: number;
  /** The probability that a view leads to `add_to_cart`. */
  cartProbability: number;
  /** The product's index in `PRODUCTS`. */
  index: number;
}

/** Each category's product types and their base prices. The categories are in descending order of traffic. */
// biome-ignore format: one category a line
const BASE_PRICES: Record<string, Record<string, number>> = {
  Kitchen: { skillet: 49, 'chef-knife': 69, 'cutting-board': 29, saucepan: 45, 'mixing-bowl': 19, 'pepper-mill': 25 },
  Clothing: { 't-shirt': 22, sweater: 69, 'rain-jacket': 119, jeans: 79, socks: 9, scarf: 29 },
  'Café & Tea': { mug: 12, teapot: 35, 'coffee-grinder': 59, kettle: 55, 'espresso-beans': 14, 'green-tea': 8 },
  Bedroom: { 'duvet-cover': 79, pillow: 39, blanket: 65, 'fitted-sheet': 32, 'alarm-clock': 27, bathrobe: 59 },
  Lighting: { 'desk-lamp': 65, pendant: 109, 'floor-lamp': 149, candle: 11, lantern: 34, 'string-lights': 21 },
  'Bags, Luggage': { backpack: 85, tote: 27, suitcase: 179, wallet: 35, duffel: 95, 'laptop-sleeve': 31 },
  Outdoor: { 'water-bottle': 21, hammock: 59, tent: 219, headlamp: 33, 'sleeping-bag': 115, 'camp-stove': 62 },
  Stationery: { notebook: 11, 'fountain-pen': 39, planner: 19, 'pencil-set': 9, 'desk-mat': 29, sketchbook: 14 },
  Furniture: { 'side-table': 129, stool: 75, bookshelf: 189, armchair: 349, bench: 169, 'coat-rack': 59 },
  Plants: { planter: 24, 'watering-can': 27, 'herb-kit': 17, shears: 22, vase: 29, 'seed-box': 12 },
  Children: { puzzle: 15, 'building-blocks': 34, kite: 19, 'plush-fox': 24, 'night-light': 26, crayons: 7 },
  Pets: { 'dog-bed': 69, leash: 23, 'food-bowl': 14, 'cat-tree': 99, collar: 17, 'chew-toy': 8 },
};

// biome-ignore format: a list of short names
const COLLECTIONS = [
  'alder', 'birch', 'cedar', 'cove', 'dune', 'ember', 'fern', 'fjord', 'flint', 'harbor', 'heath', 'isle',
  'juniper', 'larch', 'maple', 'meadow', 'moss', 'pebble', 'reed', 'ridge', 'sage', 'slate', 'tundra', 'willow',
];

const CATEGORY_COUNT = Object.keys(BASE_PRICES).length;

/** All products, grouped by category, and within a category in descending order of popularity. */
export const PRODUCTS: Product[] = Object.entries(BASE_PRICES)
  .flatMap(([category, prices]) =>
    Object.entries(prices).flatMap(([type, basePrice]) =>
      COLLECTIONS.map((collection) => ({ id: `${collection}-${type}`, category, basePrice })),
    ),
  )
  .map((product, key) => ({ ...product, key, group: Object.keys(BASE_PRICES).indexOf(product.category) }))
  .sort((a, b) => a.group - b.group || randomFraction(a.key, 0) - randomFraction(b.key, 0))
  .map(({ id, category, basePrice, key }, index) => ({
    id,
    category,
    priceCents: 100 * Math.round(basePrice * (0.75 + 0.6 * randomFraction(key, 1))) - 10,
    cartProbability: (0.4 + 1.2 * randomFraction(key, 2)) * 0.17 * basePrice ** -0.3,
    index,
  }));

const PRODUCTS_PER_CATEGORY = PRODUCTS.length / CATEGORY_COUNT;
const CATEGORY_RANK = createZipfDistribution(CATEGORY_COUNT);
const PRODUCT_RANK = createZipfDistribution(PRODUCTS_PER_CATEGORY);

/** Returns the index of a random category. */
export function pickCategory(random: RandomSequence): number {
  return getQuantile(CATEGORY_RANK, random.nextFraction()) | 0;
}

/** Returns a random product of the category at `categoryIndex`. */
export function pickProduct(random: RandomSequence, categoryIndex: number): Product {
  return PRODUCTS[categoryIndex * PRODUCTS_PER_CATEGORY + (getQuantile(PRODUCT_RANK, random.nextFraction()) | 0)];
}

function createZipfDistribution(count: number): Float64Array {
  return createHistogramDistribution(Array.from({ length: count }, (_, rank) => 1 / (rank + 2)));
}
