import { expect, test } from 'vitest';
import { compute } from './compute.ts';

const columns = {
  user: 'user',
  behavior: 'name',
  time: 'time',
  amount: 'total',
  item: 'items.id',
  price: 'items.price',
};
const config = { sources: { shop: { columns, behaviors: { purchase: 'buy' } } } };

/** A purchase whose first line is the same in every copy. */
function formatPurchase(laterLines) {
  const items = [{ id: 'a', price: 1 }, ...laterLines.map(([id, price]) => ({ id, price }))];
  return JSON.stringify({ user: 'u', name: 'purchase', time: '2017-11-26T00:00:00Z', total: 5, items });
}

// biome-ignore format: one case per line
test.each([
  ['the smaller price', [['b', 9]], [['b', 10]], ['b,0,0,0,1,1,9.00']],
  ['fewer lines', [['b', 2]], [['b', 2], ['c', 2]], ['b,0,0,0,1,1,2.00']],
  ['the smaller item', [['b', 3]], [['b c', 2]], ['b,0,0,0,1,1,3.00']],
])('of two copies that differ only in their later lines, the one with %s stays', async (_, kept, dropped, expected) => {
  const { rows, tables } = await compute({ 'a.jsonl': [dropped, kept].map(formatPurchase).join('\n') }, { config });
  expect(rows).toMatchObject({ duplicate: 1, kept: 1 });
  expect(tables.products.filter((line) => line.startsWith('b') || line.startsWith('c'))).toEqual(expected);
});
