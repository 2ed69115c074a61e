import { OWN_NAMES, USUAL_NAMES } from './event-names.ts';
import type { Source } from './source.ts';
import { USUAL_COLUMNS } from './usual-columns.ts';
import { VENDOR_SOURCES } from './vendors/vendors.ts';

/** The built-in sources, in the order in which a file's columns are tried against them. */
export const SOURCES: Record<string, Source> = {
  rees46: {
    columns: {
      user: ['user_id'],
      item: ['product_id'],
      category: ['category_id'],
      behavior: ['event_type'],
      time: ['event_time'],
      amount: ['price'],
    },
    behaviors: { view: 'pv', cart: 'cart', purchase: 'buy' },
    ignored: ['remove_from_cart'],
    requiredColumns: [['user_session'], ['product_id']],
    headerlessColumns: { user: 7, item: 2, category: 3, behavior: 1, time: 0, amount: 6 },
  },
  retailrocket: {
    columns: {
      user: ['visitorid'],
      item: ['itemid'],
      behavior: ['event'],
      time: ['timestamp'],
      order: ['transactionid'],
    },
    requiredColumns: [['itemid']],
    headerlessColumns: { user: 1, item: 3, behavior: 2, time: 0, order: 4 },
    behaviors: { view: 'pv', addtocart: 'cart', transaction: 'buy' },
  },
  'tianchi-mobile': {
    columns: {
      user: ['user_id'],
      item: ['item_id'],
      category: ['item_category'],
      behavior: ['behavior_type'],
      time: ['time'],
    },
    requiredColumns: [['user_geohash']],
    headerlessColumns: { user: 0, item: 1, category: 4, behavior: 2, time: 5 },
    behaviors: { 1: 'pv', 2: 'fav', 3: 'cart', 4: 'buy' },
    timezone: 'Asia/Shanghai',
    deduplicate: false,
  },
  ...VENDOR_SOURCES,
  generic: { columns: USUAL_COLUMNS, behaviors: USUAL_NAMES, ignored: ['remove_from_cart'] },
  // Its columns never select it: a generic log becomes this one by its times.
  taobao: {
    columns: USUAL_COLUMNS,
    behaviors: OWN_NAMES,
    timezone: 'Asia/Shanghai',
    from: '2017-11-25',
    to: '2017-12-03',
  },
};
