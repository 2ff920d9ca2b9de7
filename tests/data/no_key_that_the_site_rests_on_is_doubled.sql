-- The daily build leaves out the tests of grain. A double in one of these would repeat an offer or
-- a question, so they are checked every day, in one node.
{% set keys = [
    (ref('listing_kinds'), 'listing_id'),
    (ref('offer_links'), 'listing_id'),
    (ref('racket_families'), 'racket_id'),
    (ref('questions'), 'question_id'),
    (ref('category_questions'), 'question_id'),
    (ref('scores'), 'racket_id'),
    (ref('outcomes'), 'run_id'),
] %}

{% for model, key in keys %}
select
    '{{ model.identifier }}' as model,
    cast({{ key }} as varchar) as doubled_key
from {{ model }}
group by {{ key }}
having count(*) > 1
{% if not loop.last %}union all{% endif %}
{% endfor %}
