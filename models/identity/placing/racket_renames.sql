{{ config(materialized='quick_view') }}

select
    stays.racket_id,
    arg_max(decisions.racket_name, decisions.decision_id) as name
from {{ ref('stay_decisions') }} as decisions
inner join {{ ref('stay_rackets') }} as stays on decisions.stay_id = stays.stay_id
where decisions.verdict = 'rename' and stays.is_kept_home
group by stays.racket_id
