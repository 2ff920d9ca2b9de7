sources:
  - name: raw
    tables:
      - name: earnings_imports
        description: One row each time an export of transactions is imported.
      - name: earnings_rows
        description: One row per transaction in each such export, as it stated it.

  - name: operator
    tables:
      - name: earnings_undos
        description: One row per import that was taken back.

models:
  - name: statements
    description: One row per transaction in each import that is in force.
    data_tests: [grain: {arguments: {key: [import_id, source, transaction_id, part]}}]
    columns:
      - name: status
        description: pending, approved, declined, or unknown for a word that no seed row has.
      - name: recency
        description: 1 for the statement that counts, and higher for those that it replaces.

  - name: reference_rackets
    description: One row per click reference that holds a racket's slug, or the start of one.
    data_tests: [grain: {arguments: {key: [reference]}}]
    columns:
      - name: fault
        description: Why it names no one racket. Null when racket_id is set.

  - name: advertiser_shops
    description: One row per advertiser as an export wrote it, with its feed or why it has none.
    data_tests:
      - grain:
          arguments: {key: [source, advertiser, advertiser_id], nullable: [advertiser, advertiser_id]}

  - name: transactions
    description: >
      One row per source, transaction_id and part, as last stated. Add amounts only within a
      currency. Nothing that buyers see may depend on it.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [source, transaction_id, part]}
          config: {severity: error}
    columns:
      - {name: source, data_type: varchar, description: '{{ doc("transaction_source") }}'}
      - {name: transaction_id, data_type: varchar, description: '{{ doc("transaction_id") }}'}
      - {name: part, data_type: varchar, description: '{{ doc("transaction_part") }}'}
      - name: network
        data_type: varchar
        description: The affiliate network; null for an advertiser's own export.
      - {name: import_id, data_type: integer, description: The import whose statement of it counts.}
      - {name: sold_at, data_type: timestamp, description: When the sale was made.}
      - {name: status, data_type: varchar, description: '{{ doc("transaction_status") }}'}
      - {name: status_word, data_type: varchar, description: "The status, as the export wrote it."}
      - {name: commission, data_type: "decimal(12, 2)", description: '{{ doc("commission") }}'}
      - name: sale_amount
        data_type: decimal(12, 2)
        description: What the buyer spent, in `currency`, if any export says.
      - {name: currency, data_type: varchar, description: '{{ doc("transaction_currency") }}'}
      - {name: is_refund, data_type: boolean, description: Its commission is negative.}
      - name: reference
        data_type: varchar
        description: The click reference that the link carried. A refund takes its sale's.
      - name: racket_id
        data_type: varchar
        description: The racket whose page the reference names; null if `racket_fault` is set.
      - name: racket_fault
        data_type: varchar
        description: >-
          Why it has no racket: `no_reference`, `unknown_reference`, `ambiguous_reference` or
          `withdrawn_page`.
      - name: advertiser
        data_type: varchar
        description: The shop's name in the export, or else its id there.
      - {name: advertiser_id, data_type: varchar, description: The network's id for the shop.}
      - name: retailer
        data_type: varchar
        description: The key of the advertiser's feed; null if `shop_fault` is set.
      - name: shop_fault
        data_type: varchar
        description: >-
          Why it has no feed: `no_advertiser`, `unknown_advertiser` or `ambiguous_advertiser`.

  - name: import_changes
    description: One row per statement, with what it did to its transaction.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [import_id, source, transaction_id, part]}
          config: {severity: error}
    columns:
      - name: import_id
        data_type: integer
        description: The import that stated it, in `raw.earnings_imports`.
      - {name: source, data_type: varchar, description: '{{ doc("transaction_source") }}'}
      - {name: transaction_id, data_type: varchar, description: '{{ doc("transaction_id") }}'}
      - {name: part, data_type: varchar, description: '{{ doc("transaction_part") }}'}
      - {name: status, data_type: varchar, description: '{{ doc("transaction_status") }}'}
      - {name: commission, data_type: "decimal(12, 2)", description: '{{ doc("commission") }}'}
      - {name: currency, data_type: varchar, description: '{{ doc("transaction_currency") }}'}
      - name: earlier_status
        data_type: varchar
        description: The status that counted before this import; null if the transaction is new.
      - name: earlier_commission
        data_type: decimal(12, 2)
        description: The commission that counted before this import.
      - {name: earlier_currency, data_type: varchar, description: The currency of that commission.}
      - name: change
        data_type: varchar
        description: >-
          `new`, `same`, `changed`, or `held_back` when an earlier import seems the later export.

  - name: commissions
    description: One row per transaction, with its commission in the column of its status.
    data_tests: [grain: {arguments: {key: [source, transaction_id, part]}}]
