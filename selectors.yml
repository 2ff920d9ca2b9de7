selectors:
  - name: ours
    description: >
      What a bare `dbt build` covers. It leaves out a workspace's own models and tests, as dbt
      would skip our models after a test of theirs failed.
    default: true
    definition:
      method: package
      value: padelscout
      indirect_selection: empty
