import type { Source } from '../source.ts';

/**
 * The order's and the lines' columns of Segment's e-commerce specification, which other vendors' users follow too.
 * `prefix` leads to an event's properties. `revenue` excludes shipping and tax, and a refund has only a `total`.
 */
export function listCommerceColumns(prefix: string) {
  const listPaths = (...names: string[]) => names.map((name) => prefix + name);
  return {
    order: listPaths('order_id', 'orderId'),
    currency: listPaths('currency'),
    amount: listPaths('revenue', 'total'),
    item: listPaths('products.product_id', 'products.productId', 'products.sku', 'product_id', 'productId', 'sku'),
    category: listPaths('products.category', 'category'),
    price: listPaths('products.price', 'price'),
    quantity: listPaths('products.quantity', 'quantity'),
  } satisfies Source['columns'];
}
