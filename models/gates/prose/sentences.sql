with evaluations as (
    select
        sentence_id,
        bool_and(is_supported) as is_supported,
        min(reason) filter (where not is_supported) as reason
    from {{ source('research', 'evaluations') }}
    group by sentence_id
)

select
    checks.* exclude (rule, reason),
    coalesce(checks.rule, case when not evaluations.is_supported then 'evaluator' end) as rule,
    coalesce(checks.reason, evaluations.reason) as reason,
    case
        when checks.rule is not null or not evaluations.is_supported then 'refused'
        when evaluations.is_supported then 'passed'
        else 'unevaluated'
    end as verdict
from {{ ref('sentence_checks') }} as checks
left join evaluations using (sentence_id)
