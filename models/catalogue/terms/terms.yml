models:
  - name: offer_links
    description: >
      One row per offer, with the link that the site gives its readers. No price, order or verdict
      reads it.
    config: {access: public, contract: {enforced: true}}
    data_tests: [grain: {arguments: {key: [listing_id]}, config: {severity: error}}]
    columns:
      - {name: listing_id, data_type: varchar, description: '{{ doc("listing_id") }}'}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: retailer, data_type: varchar, description: '{{ doc("retailer") }}'}
      - name: link
        data_type: varchar
        description: >-
          The shop's own address, through the feed's `link` template if it has one. Null for an
          offer with no address.
      - name: is_tracked
        data_type: boolean
        description: >-
          A click can earn: the feed has a template, or its own link leads through one of
          `link_networks`.

  - name: offer_vouchers
    description: >
      One row per offer on sale and voucher of its feed that holds for it today: within its days,
      and at a price that reaches its minimum spend. No price, order or verdict reads it.
    data_tests:
      - grain:
          arguments: {key: [listing_id, code, text, last_day, min_spend], nullable: [code, last_day, min_spend]}
