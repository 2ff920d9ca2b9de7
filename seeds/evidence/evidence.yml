seeds:
  - name: publisher_registry
    description: >
      One row per host, or part of a host, whose publisher is known. `gates.publishers` lays the
      operator's rows over it. docs/evidence.md gives the grounds for the roles.
    config:
      column_types: {path_prefix: varchar}

  - name: link_networks
    description: >
      One row per host of an affiliate network. Fetching a link of theirs would count as a click,
      so research never does.

  - name: claim_attributes
    description: One row per attribute that a type of claim may state.
    config:
      column_types: {tolerance: double, high_from: double, low_to: double}
    columns:
      - name: allowed_values
        description: Empty where `specification_values` lists them, or `value_format` describes them.
      - name: tolerance
        description: How far two values may differ and still agree. Empty where values never conflict.
      - name: high_from
        description: The share of its scale from which a score says that a trait is high.
      - name: low_to
        description: The share up to which it says that the trait is low.
      - name: least_figure
        description: Outside this and `most_figure`, a figure is a parcel's weight, a length or a slip.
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

  - name: evidence_rules
    description: One row per rule of the source and claim gates, with its verdict and its reason.
    columns:
      - name: remedy
        description: What would make the claim pass. `{}` stands for its anchors, roles or host.
