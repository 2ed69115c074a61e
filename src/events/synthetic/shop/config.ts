/** The zone whose days the export's files cover. */
export const SHOP_TIMEZONE = 'Europe/Berlin';

/** The settings of `millrace.yaml` that read the synthetic shop export. */
export const SHOP_CONFIG = {
  timezone: SHOP_TIMEZONE,
  sources: {
    'synthetic-shop': {
      columns: {
        eventId: 'event_id',
        time: 'timestamp',
        anonymous: 'anonymous_id',
        user: 'user_id',
        behavior: 'event',
        item: 'product_id',
        category: 'category',
        price: 'price',
        quantity: 'quantity',
        order: 'order_id',
      },
      behaviors: {
        view_item: 'pv',
        add_to_cart: 'cart',
        add_to_wishlist: 'fav',
        purchase: 'buy',
        refund: 'refund',
        '*': 'other',
      },
    },
  },
  dimensions: { device: 'device', country: 'country' },
  funnels: {
    checkout: { steps: ['view_item', 'add_to_cart', 'begin_checkout', 'purchase'], within: '24h', by: 'device' },
    product: { steps: ['view_item', ['add_to_cart', 'add_to_wishlist'], 'purchase'], within: '7d', sameItem: true },
  },
};
