models:
  - name: racket_audiences
    description: One row per racket, with who it is for.
    columns:
      - name: audience
        description: >
          `children`, `women` or `adults`. A girl's racket is a child's, and `adults` is what is
          left when nothing says otherwise.
      - name: reason
        description: The first of `title`, `column`, `category` and `weight` that says so, or `not_stated`.
