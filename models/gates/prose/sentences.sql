with evaluations as (
    select
        sentence_id,
        bool_and(is_supported) as is_supported,
        min(reason) filter (where not is_supported) as reason
    from {{ source('research', 'evaluations') }}
    group by sentence_id
)

select
    checks.* exclude (rule, reason, invents),
    coalesce(checks.rule, case when not evaluations.is_supported then 'evaluator' end) as rule,
    coalesce(checks.reason, evaluations.reason) as reason,
    case
        when checks.rule is not null or not evaluations.is_supported then 'refused'
        when evaluations.is_supported then 'passed'
        else 'unevaluated'
    end as verdict,
    -- One that reached the evaluator was sound when written, and has only lost a claim since.
    checks.invents and evaluations.sentence_id is null as is_invention
from {{ ref('sentence_checks') }} as checks
left join evaluations using (sentence_id)
