slice_name: Events
viz_type: big_number_total
params:
  viz_type: big_number_total
  metric: events
  y_axis_format: ",d"
  header_font_size: 0.5
  subtitle: views, carts, favourites, purchases
  subtitle_font_size: 0.2
  adhoc_filters:
    - { clause: WHERE, expressionType: SIMPLE, subject: day, operator: TEMPORAL_RANGE, comparator: No filter }
uuid: dee04ae0-a011-5855-99aa-6355390e0ffd
dataset_uuid: f9145200-da25-51f0-a7a4-3b1f97b9efa4
version: 1.0.0
