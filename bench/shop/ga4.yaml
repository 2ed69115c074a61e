# The settings of the synthetic shop export, for its copy in GA4's format.
timezone: Europe/Berlin
sources:
  # The columns of the built-in source ga4, which has one dimension more than the peers compute.
  synthetic-ga4:
    columns:
      user: user_id
      anonymous: user_pseudo_id
      behavior: event_name
      time: event_timestamp
      order: ecommerce.transaction_id
      currency: event_params.currency.string_value
      amount: [ecommerce.purchase_revenue, ecommerce.refund_value]
      item: items.item_id
      category: items.item_category
      price: items.price
      quantity: items.quantity
    behaviors: { view_item: pv, add_to_cart: cart, add_to_wishlist: fav, purchase: buy, refund: refund, "*": other }
dimensions:
  device: device.category
  country: geo.country
funnels:
  checkout:
    steps: [view_item, add_to_cart, begin_checkout, purchase]
    within: 24h
    by: device
  product:
    steps: [view_item, [add_to_cart, add_to_wishlist], purchase]
    within: 7d
    sameItem: true
