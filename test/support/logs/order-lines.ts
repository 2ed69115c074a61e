// A synthetic export with three lines for each order. Every fourth order is voided.
export const ORDER_LINES_HEADER = 'name,email,status,currency,country,created,sku,price\n';

export const FILL_DOWN_CONFIG = {
  sources: {
    shop: {
      columns: {
        order: 'name',
        user: 'email',
        behavior: 'status',
        currency: 'currency',
        time: 'created',
        item: 'sku',
        price: 'price',
      },
      behaviors: { paid: 'buy' },
      ignored: ['voided'],
    },
  },
  dimensions: { country: 'country' },
  rates: { EUR: 1, USD: 0.5 },
  fillDown: true,
};

/** Unless `isComplete`, only an order's first line has its user, status, currency and country. */
export function createOrderLines(orderCount, { isComplete = false } = {}) {
  const orders = Array.from({ length: orderCount }, (_, order) => {
    const cells = [`u${order % 97}`, order % 4 ? 'paid' : 'voided', ...(order % 3 ? ['EUR', 'DE'] : ['USD', 'US'])];
    const time = `2025-03-0${1 + (order % 9)} 10:00:00`;
    return [0, 1, 2].map(
      (line) => `#${order},${line === 0 || isComplete ? cells : ',,,'},${time},sku-${line},${line + 2}\n`,
    );
  });
  return ORDER_LINES_HEADER + orders.flat().join('');
}
