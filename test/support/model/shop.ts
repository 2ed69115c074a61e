import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

/** The model's settings for the synthetic shop export. */
export const SHOP_SETTINGS = {
  timezone: 'Europe/Berlin',
  behaviors: {
    view_item: 'pv',
    add_to_cart: 'cart',
    add_to_wishlist: 'fav',
    purchase: 'buy',
    refund: 'refund',
    '*': 'other',
  },
  ignored: [],
  dimensions: ['device', 'country'],
  hasMoney: true,
  funnels: [
    {
      name: 'checkout',
      steps: [['view_item'], ['add_to_cart'], ['begin_checkout'], ['purchase']],
      withinSeconds: 86_400,
      by: 'device',
    },
    {
      name: 'product',
      steps: [['view_item'], ['add_to_cart', 'add_to_wishlist'], ['purchase']],
      withinSeconds: 7 * 86_400,
      sameItem: true,
    },
  ],
};

/** Reads the daily files of a synthetic shop export as the model's records. */
export function readShopRecords(directory) {
  const lines = readdirSync(directory).flatMap((file) =>
    readFileSync(join(directory, file), 'utf8').split('\n').slice(1, -1),
  );
  return lines.map((line) => {
    const cells = line
      .split(/,(?=(?:[^"]*"[^"]*")*[^"]*$)/)
      .map((cell) => cell.replace(/^"|"$/g, '').replaceAll('""', '"'));
    const [eventId, time, anonymous, user, name, item, category, price, quantity, order, device, country] = cells;
    return {
      eventId,
      time,
      anonymous,
      user,
      name,
      order,
      lines: [{ item, category, price, quantity }],
      dimensions: { device, country },
    };
  });
}
