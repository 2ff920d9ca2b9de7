models:
  - name: stg_feed_deadlines
    description: >
      One row per feed that was ever configured. After `silent_at` its offers are unconfirmed,
      unless another good run lands. It is null for a feed that has had none.
    data_tests: [grain: {arguments: {key: [retailer]}}]
