with imports as (
    select
        *,
        -- A file that is imported again, to name its shop, is no newer for that.
        min(import_id) over same_file as first_import_id,
        min(recorded_at) over same_file as first_recorded_at
    from {{ source('raw', 'earnings_imports') }}
    where {{ is_import_in_force('import_id') }}
    window same_file as (partition by content_hash)
),

stated as (
    select
        said.* exclude (status),
        said.status as status_word,
        case
            when words.meaning = 'refunded' then if(said.commission < 0, 'approved', 'declined')
            else coalesce(words.meaning, 'unknown')
        end as status,
        words.meaning != 'pending' as is_settled,
        imports.first_import_id,
        -- An undated export was made after the last date in it, and before it was imported.
        coalesce(
            imports.exported_at,
            max(greatest(said.sold_at, said.changed_at)) over (partition by said.import_id)
        ) as exported_after,
        coalesce(imports.exported_at, imports.first_recorded_at) as exported_before,
        imports.exported_at
    from {{ source('raw', 'earnings_rows') }} as said
    inner join imports on said.import_id = imports.import_id
    left join {{ ref('status_words') }} as words
        on {{ plain_name('said.status') }} = {{ plain_name('words.word') }}
),

compared as (
    select
        *,
        -- Sales are seldom reopened, so "pending" wins only if its export is known to be later.
        coalesce(
            status = 'pending'
            and exported_after <= max(exported_before) filter (where is_settled) over sale
            and (changed_at > max(changed_at) filter (where is_settled) over sale)
            is not true,
            false
        ) as is_overtaken,
        count(changed_at) over sale = count(*) over sale
        and count(exported_at) over sale = 0 as is_dated_by_network
    from stated
    window sale as (partition by source, transaction_id, part)
)

select
    * exclude (is_settled, is_overtaken, is_dated_by_network, first_import_id, exported_at),
    row_number() over (
        partition by source, transaction_id, part
        order by
            is_overtaken asc,
            if(is_dated_by_network, changed_at, null) desc,
            exported_after desc,
            -- Where the exports' order is unknown, "declined" wins: a return is likelier than its
            -- reversal.
            status = 'declined' desc,
            first_import_id desc,
            import_id desc
    ) as recency
from compared
