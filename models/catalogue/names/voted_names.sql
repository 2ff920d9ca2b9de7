{#
The speakers' majority wins. Of two choices with as many votes, the one that had them first stays,
so a tie never changes a name. Other feeds only settle a tie that arose within one day.
#}
{% set tally %}
    count(*) filter (where is_speaker) as vote_count,
    min(reached_on) as reached_on,
    count(*) filter (where not is_speaker and landed_on <= reached_on) as seconder_count
{% endset %}
{% set reached_on = 'max(landed_on) filter (where is_speaker)' %}
{% set majority = 'vote_count desc, reached_on asc, seconder_count desc' %}

with votes as (
    select * from {{ ref('name_votes') }}
),

first_votes as (
    select * from votes
    where is_speaker
    qualify standing = min(standing) over (partition by racket_id)
),

leaders as (
    select
        first_votes.*,
        -- Beside a Drive Grey, the Drive Black needs its colour, however few shops write it.
        count(*) over (
            partition by
                members.brand, first_votes.defining_words, first_votes.generations,
                members.model_year
        ) > 1 as has_sibling
    from first_votes
    inner join {{ ref('racket_members') }} as members
        on first_votes.racket_id = members.racket_id and members.standing = 1
),

proposed as (
    select distinct
        racket_id,
        unnest(words) as word
    from votes
    where is_speaker
),

word_votes as (
    select
        votes.racket_id,
        votes.is_speaker,
        votes.landed_on,
        proposed.word,
        list_contains(votes.words, proposed.word) as is_written,
        {{ reached_on }} over (partition by votes.racket_id, proposed.word, is_written)
            as reached_on
    from proposed
    inner join votes on proposed.racket_id = votes.racket_id
),

word_tallies as (
    select
        racket_id,
        word,
        is_written,
        {{ tally }}
    from word_votes
    group by racket_id, word, is_written
),

word_verdicts as (
    select
        tallies.racket_id,
        tallies.word,
        list_contains(leaders.model_words, tallies.word) as is_leaders,
        tallies.is_written
        or list_contains(leaders.defining_words || leaders.generations, tallies.word)
        or (is_leaders and leaders.has_sibling) as is_kept
    from word_tallies as tallies
    inner join leaders on tallies.racket_id = leaders.racket_id
    qualify row_number() over (
            partition by tallies.racket_id, tallies.word
            order by {{ majority }}, tallies.is_written != is_leaders
        ) = 1
),

chosen_words as (
    select
        racket_id,
        coalesce(list(word) filter (where is_kept), []) as kept_words,
        -- A word such as "pro line" is printed as two.
        string_split(coalesce(string_agg(word, ' ') filter (where is_kept), ''), ' ') as kept,
        string_split(coalesce(string_agg(word, ' ') filter (where not is_kept), ''), ' ') as dropped
    from word_verdicts
    group by racket_id
),

-- A page prints 04 where the ladder compares 4, and prints a plus against the word before it.
{% set compared = "regexp_replace(strip_accents(lower(shown)), '^0(\\d)$', '\\1')" %}
trimmed as (
    select
        votes.racket_id,
        votes.is_speaker,
        votes.landed_on,
        votes.standing,
        len({{ words_not_in('chosen_words.kept_words', 'votes.words') }}) as missing_count,
        replace(array_to_string(list_filter(
            string_split(replace(votes.full_name, '+', ' +'), ' '),
            lambda shown: list_contains(chosen_words.kept, {{ compared }})
            or not list_contains(chosen_words.dropped, {{ compared }})
        ), ' '), ' +', '+') as name
    from votes
    inner join chosen_words on votes.racket_id = chosen_words.racket_id
),

order_votes as (
    select
        *,
        {{ reached_on }} over (partition by racket_id, name) as reached_on
    from trimmed
    where name != ''
),

order_tallies as (
    select
        racket_id,
        name,
        min(missing_count) as missing_count,
        min(standing) as standing,
        {{ tally }}
    from order_votes
    group by racket_id, name
)

select
    racket_id,
    trim(name) as name
from order_tallies
where vote_count > 0
qualify row_number() over (
        partition by racket_id order by missing_count asc, {{ majority }}, standing asc
    ) = 1
