models:
  - name: offer_links
    description: >
      One row per offer, with the link that the site gives its readers. No price, order or verdict
      reads it.
    config: {access: public, contract: {enforced: true}}
    columns:
      - name: listing_id
        data_type: varchar
        description: '{{ doc("listing_id") }}'
        data_tests: [unique]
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
