seeds:
  - name: publisher_registry
    description: >
      One row per host, or part of a host, whose publisher is known. `gates.publishers` lays the
      operator's rows over it. docs/evidence.md gives the grounds for the roles.
    config:
      column_types: {path_prefix: varchar}

  - name: claim_attributes
    description: One row per attribute that a type of claim may state.
    config:
      column_types: {tolerance: double}
    columns:
      - name: allowed_values
        description: Empty where `specification_values` lists them, or `value_format` describes them.
      - name: tolerance
        description: How far two values may differ and still agree. Empty where values never conflict.
      - name: lasts_days
        description: How long a quote from the owned source stays true.

  - name: claim_rules
    description: >
      One row per way in which a type of claim is accepted: so many families in these roles say
      it. The best band that is cleared wins. A type with no row is never accepted.

  - name: claim_anchors
    description: >
      One row per accepted fact that would make a claim plausible: a specification for a trait,
      and a trait for suitability. A range of weights counts by its middle.
    config:
      column_types: {at_least: double, at_most: double}

  - name: claim_words
    description: >
      One row per list of phrases by which a page states a claim, beside `specification_words`.
      A row with no attribute serves every attribute of its type.
    columns:
      - name: role
        description: >
          A `whole` phrase states the value by itself. A `value` must stand next to a `name`, on
          either side, or straight after a `lead`.

  - name: evidence_cues
    description: >
      One row per list of phrases that change how a sentence is read. docs/evidence.md explains
      each role.

  - name: evidence_rules
    description: One row per rule of the source and claim gates, with its verdict and its reason.
