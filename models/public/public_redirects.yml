models:
  - name: public_redirects
    description: >
      One row per address of the operator's old site that leads somewhere. It is a view of the
      record, so an import needs no build.
    columns:
      - {name: old_address, description: "Below the site's root, and not percent-encoded."}
      - name: target_path
        description: The English path of today's page, after renames and merges. Null if it was withdrawn.
      - {name: language, description: "The target's, or null for the site's first."}
      - {name: position, description: The order in which they were imported.}
