models:
  - name: shared_voices
    description: >
      One row per shop that has several feeds. Those feeds, and the `families` whose sites they link
      to, all speak as the one family `voice`.
    data_tests: [grain: {arguments: {key: [shop_id]}}]

  - name: publishers
    description: >
      One row per host and path prefix in the registry in force. A host covers its subdomains.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [host, path_prefix]}}]
    columns:
      - name: family
        description: Publishers of one family count as one voice.
      - name: role
        description: maker, tester, reviewer, shop or other.
      - name: brands
        description: The brands for which a maker speaks.
      - name: origin
        description: seed, or operator.

  - name: owned_statements
    description: One row per statement that a run starting now would freeze as its owned source.
    config: {tags: [read_by_python]}
    data_tests:
      - grain:
          arguments: {key: [racket_id, claim_type, listing_id], nullable: [listing_id]}

  - name: evidence_runs
    description: One row per run or submission, under its racket's id of today.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [run_id]}}]
    columns:
      - name: lapse
        description: Why its evidence no longer counts; null while it does.

  - name: unfrozen_listings
    description: One row per trusted listing whose present words no run on its racket has frozen.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [listing_id]}}]

  - name: observed_pages
    description: >
      One row per look at a page or at the owned source, with its publisher's standing and whose
      page it is.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [observation_id]}}]
    columns:
      - name: rung
        description: How the page is tied to `subject_id`; null if it is tied to no one racket.
      - name: is_subject
        description: Whether the page's own racket is the run's. `yes`, `no` or `unsettled`.
      - name: own_names
        description: The numbers of the names on the page that mean the run's racket.
      - name: open_names
        description: Those that would, if the operator said that the page is about it.

  - name: sources
    description: One row per proposed quote from a page, with the source gate's verdict.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [source_id]}}]
    columns:
      - name: lane
        description: web; feed, for a listing that a run froze; or owned.
      - name: context
        description: The page's whole sentences round the quote.
      - name: registry_role
        description: The role that the registry grants the final URL, for this racket's brand.
      - name: role
        description: That role, or a lower one if the model gave another.
      - name: repeats_another
        description: Whether the rules find it to be a reprint.
      - name: is_reprint
        description: Whether the rules or the model do.
      - name: verdict
        description: accepted, waiting or rejected. An accepted source may still support nothing.
      - name: rule
        description: The rule that decided; `reason` is its sentence.
