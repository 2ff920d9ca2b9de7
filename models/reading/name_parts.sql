with names as (
    select
        title,
        brand_hint
    from ({{ names_in(ref('page_readings')) }})
    union
    select
        title,
        brand_hint
    from ({{ names_in(ref('listing_readings')) }})
),

parts as (
    {{ read_names('names') }}
)

select * from parts
