import type { Source } from './source.ts';

const rank = (...groups: string[]) => ({ rankedNames: groups.map((group) => group.split(' ')) });

/** The column names that need no config, the likeliest group first. Two columns of one group are ambiguous. */
export const USUAL_COLUMNS: Source['columns'] = {
  user: rank('user_id user uid 用户ID', 'customer_id member_id buyer_id', 'customer'),
  anonymous: rank('anonymous_id user_pseudo_id', 'visitor_id', 'client_id', 'visitor cookie_id', 'device_id'),
  item: rank('item_id 商品ID', 'item', 'product_id', 'sku_id goods_id', 'sku', 'product iid'),
  category: rank(
    'category_id 商品类目ID',
    'category',
    'item_category item_category_id product_category',
    'cate_id cat_id cate cat cid category_name',
  ),
  behavior: rank(
    'behavior behaviour behavior_type behaviour_type 行为类型',
    'event_type event_name',
    'event',
    'action_type action',
    'type',
  ),
  time: rank(
    'ts timestamp timestamps event_time event_timestamp event_ts 时间戳',
    'datetime time unix_time occurred_at event_datetime',
    'created_at event_date',
    'date',
  ),
  date: rank('date event_date'),
  eventId: rank('event_id'),
  order: rank('order_id transaction_id order_number'),
  currency: rank('currency currency_code'),
  price: rank('price unit_price item_price product_price'),
  quantity: rank('quantity qty'),
  amount: rank('amount revenue'),
};
