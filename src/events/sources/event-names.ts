import type { AnyBehavior } from '../model.ts';

type Behaviors = Record<string, AnyBehavior>;

export const OWN_NAMES: Behaviors = { pv: 'pv', cart: 'cart', fav: 'fav', buy: 'buy' };

/** Google Analytics 4's recommended e-commerce events that have a behaviour. */
export const GA4_NAMES: Behaviors = {
  view_item: 'pv',
  add_to_cart: 'cart',
  add_to_wishlist: 'fav',
  purchase: 'buy',
  refund: 'refund',
};

/** The same of Segment's e-commerce specification. */
export const SEGMENT_NAMES: Behaviors = {
  'product viewed': 'pv',
  'product added': 'cart',
  'product added to wishlist': 'fav',
  'order completed': 'buy',
  'order refunded': 'refund',
};

/** For the vendors that have no e-commerce specification of their own: both of those, and their usual respellings. */
export const COMMERCE_NAMES: Behaviors = Object.fromEntries(
  Object.entries({ ...GA4_NAMES, ...SEGMENT_NAMES }).flatMap(([name, behavior]) => [
    [name.replaceAll('_', ' '), behavior],
    [name.replaceAll(' ', '_'), behavior],
  ]),
);

// biome-ignore format: a list of names
const OTHER_NAMES = [
  'other', 'search', 'login', 'sign_up', 'session_start', 'first_visit', 'user_engagement', 'scroll', 'view_search_results',
  'view_item_list', 'select_item', 'view_cart', 'begin_checkout', 'add_shipping_info', 'add_payment_info', 'view_promotion',
  'select_promotion', 'products searched', 'product list viewed', 'product list filtered', 'product clicked',
  'product removed', 'cart viewed', 'checkout started', 'checkout step viewed', 'checkout step completed',
  'payment info entered', 'promotion viewed', 'promotion clicked', 'coupon entered', 'coupon applied', 'coupon denied',
  'coupon removed', 'order updated', 'order cancelled', 'product removed from wishlist', 'product shared', 'cart shared',
  'product reviewed',
];

/** The names that need no config. */
export const USUAL_NAMES: Behaviors = {
  ...OWN_NAMES,
  view: 'pv',
  click: 'pv',
  page_view: 'pv',
  favorite: 'fav',
  wishlist: 'fav',
  order: 'buy',
  ...GA4_NAMES,
  ...SEGMENT_NAMES,
  ...Object.fromEntries(OTHER_NAMES.map((name) => [name, 'other'])),
};
