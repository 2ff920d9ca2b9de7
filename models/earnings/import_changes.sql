with statements as (
    select * from {{ ref('statements') }}
),

-- Each statement beside the one that counted before its import.
paired as (
    select
        said.import_id,
        said.source,
        said.transaction_id,
        said.part,
        said.status,
        said.commission,
        said.currency,
        earlier.status as earlier_status,
        earlier.commission as earlier_commission,
        earlier.currency as earlier_currency,
        said.recency < earlier.recency as is_later
    from statements as said
    left join statements as earlier
        on said.source = earlier.source
            and said.transaction_id = earlier.transaction_id
            and said.part = earlier.part
            and said.import_id > earlier.import_id
    qualify row_number() over (
            partition by said.import_id, said.source, said.transaction_id, said.part
            order by earlier.recency
        ) = 1
)

select
    * exclude (is_later),
    case
        when earlier_status is null then 'new'
        when (status, commission, currency) = (earlier_status, earlier_commission, earlier_currency)
            then 'same'
        when is_later then 'changed'
        else 'held_back'
    end as change
from paired
