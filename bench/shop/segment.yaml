# The settings of the synthetic shop export, for its copy in Segment's format.
timezone: Europe/Berlin
behaviors: { view_item: pv, add_to_cart: cart, add_to_wishlist: fav, purchase: buy, refund: refund, "*": other }
dimensions:
  device: context.device.type
  country: context.location.country
funnels:
  checkout:
    steps: [view_item, add_to_cart, begin_checkout, purchase]
    within: 24h
    by: device
  product:
    steps: [view_item, [add_to_cart, add_to_wishlist], purchase]
    within: 7d
    sameItem: true
