select * from {{ ref('page_racket_fits') }}
