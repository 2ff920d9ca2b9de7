sources:
  - name: research
    tables:
      - name: run_ends
      - name: leases

models:
  - name: outcomes
    description: One row per research run that has ended. The operator's submissions are not runs.
    config: {access: public, contract: {enforced: true}, tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [run_id]}, config: {severity: error}}]
    columns:
      - {name: run_id, data_type: integer, description: The run's id in `research.runs`.}
      - {name: racket_id, data_type: varchar, description: '{{ doc("racket_id") }}'}
      - name: racket_title
        data_type: varchar
        description: The racket's title when the run began.
      - name: outcome
        data_type: varchar
        description: >-
          `accepted`: an analysis passed every gate. `limited_evidence`: there was nothing to write
          from, or the draft is quarantined. `failed`: the run could not find out.
      - {name: failure_class, data_type: varchar, description: Why it failed; null otherwise.}
      - name: reason
        data_type: varchar
        description: Why it ended so, in sentences for the operator.
      - {name: started_at, data_type: timestamp, description: "When it began, in UTC."}
      - {name: finished_at, data_type: timestamp, description: "When it ended, in UTC."}
      - name: calls
        data_type: bigint
        description: Its requests to models and search engines, failed ones too.
      - {name: failed_calls, data_type: bigint, description: Those that failed.}
      - name: call_seconds
        data_type: double
        description: The time that its requests took, added up.
      - name: input_tokens
        data_type: hugeint
        description: Tokens sent, as the servers report them.
      - name: cached_input_tokens
        data_type: hugeint
        description: Those of them that a server had cached.
      - name: output_tokens
        data_type: hugeint
        description: Tokens received, as the servers report them.
      - name: known_cost
        data_type: decimal(38, 8)
        description: Of the calls whose cost is known, in the currency of the configured prices.
      - name: calls_of_unknown_cost
        data_type: bigint
        description: Calls with no price set, or whose usage the server never reported.
      - name: unsure
        data_type: varchar[]
        description: What the researcher could not tell, in its own unchecked words.
      - name: missing
        data_type: varchar[]
        description: What the researcher's last pass did not find, in its own unchecked words.
