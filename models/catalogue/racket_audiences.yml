models:
  - name: racket_audiences
    description: One row per racket, with who it is for.
    config: {access: public, contract: {enforced: true}}
    data_tests: [grain: {arguments: {key: [racket_id]}, config: {severity: error}}]
    columns:
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - {name: audience, data_type: varchar, description: '{{ doc("audience") }}'}
      - {name: reason, data_type: varchar, description: '{{ doc("audience_reason") }}'}
