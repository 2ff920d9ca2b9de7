sources:
  - name: research
    tables:
      - name: run_ends
      - name: leases

models:
  - name: outcomes
    description: One row per research run that has ended. The operator's submissions are not runs.
    columns:
      - name: run_id
        data_tests: [unique]
      - name: outcome
        description: >
          `accepted`: an analysis passed every gate. `limited_evidence`: there was nothing to
          write from, or the draft is quarantined. `failed`: the run could not find out.
      - name: failure_class
        description: Why it failed; null otherwise.
      - name: known_cost
        description: Of the calls whose cost is known, in the currency of the configured prices.
      - name: calls_of_unknown_cost
        description: Calls with no price set, or whose usage the server never reported.
      - name: unsure
        description: What the researcher could not tell, in its own unchecked words.
      - name: missing
        description: What the researcher's last pass did not find, in its own unchecked words.
