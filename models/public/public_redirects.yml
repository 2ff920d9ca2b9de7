models:
  - name: public_redirects
    description: >
      One row per address of the operator's old site that leads somewhere. It is a view of the
      record, so an import needs no build.
    config: {tags: [read_by_python]}
    data_tests: [grain: {arguments: {key: [old_address]}, config: {severity: error}}]
    columns:
      - name: old_address
        data_type: varchar
        description: Below the site's root, and not percent-encoded.
      - name: target_path
        data_type: varchar
        description: >-
          The English path of today's page, after renames and merges. Null if it was withdrawn.
      - name: language
        data_type: varchar
        description: The target's, or null for the site's first.
      - {name: position, data_type: integer, description: The order in which they were imported.}
