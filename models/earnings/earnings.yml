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
    columns:
      - name: status
        description: pending, approved, declined, or unknown for a word that no seed row has.
      - name: recency
        description: 1 for the statement that counts, and higher for those that it replaces.

  - name: reference_rackets
    description: One row per click reference that holds a racket's slug, or the start of one.
    columns:
      - name: fault
        description: Why it names no one racket. Null when racket_id is set.

  - name: advertiser_shops
    description: One row per advertiser as an export wrote it, with its feed or why it has none.

  - name: transactions
    description: >
      One row per source, transaction_id and part, as last stated. Add amounts only within a
      currency. Nothing that buyers see may depend on it.
    columns:
      - name: commission
        description: Negative for a refund or correction.
      - name: racket_fault
        description: Why racket_id is null.
      - name: shop_fault
        description: Why retailer is null.

  - name: import_changes
    description: One row per statement, with what it did to its transaction.
    columns:
      - name: change
        description: new, same, changed, or held_back when an earlier import seems the later export.

  - name: commissions
    description: One row per transaction, with its commission in the column of its status.
