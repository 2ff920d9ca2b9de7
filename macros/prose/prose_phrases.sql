{#
Cuts sentences into phrases, so that a score, a "not" or a "little" can be tied to what it is said
of, and to whoever says it. "A found it powerful | but short on comfort | and B gave it 8/10 for
spin and control" has three.

A subject is a trait, an audience or the heart of another fact. A predicate is a score, a degree, a
negation or a word like "suits". `terms` is what `read_prose` gives, with each term's `clause`, and
whether it `is_subject` of a cited fact. Returns one row per phrase.
#}
{% macro prose_phrases(terms) -%}
    with neighboured as (
        select
            *,
            case
                when role in ('trait', 'finding') or (is_subject and means = ['overall'])
                    then 'trait'
                when role = 'audience' then 'audience'
                when is_subject and role != 'score' then 'other'
            end as kind,
            role in ('negation', 'warning') as is_negation,
            is_negation or role in ('score', 'degree', 'finding') or 'suit' in means
                as is_predicate,
            kind is not null or is_predicate as is_content,
            lag(struct_pack(role, written, means)) over in_order as before_it,
            lead(struct_pack(role, written, means)) over in_order as after_it
        from {{ terms }}
        window in_order as (partition by sentence_id order by position)
    ),

    classed as (
        select
            *,
            -- How firmly the term parts its two sides: 6 for a new clause, 5 for "but", 4 for
            -- ", and", 3 for "and", and less for a comma or for the "and" in "A and B".
            case
                when role = 'break' then 6
                when 'alternative' in after_it.means then null
                when 'contrast' in means and after_it.written != ',' then 5
                when 'conjunction' in means and before_it.written = ',' then 4
                when 'conjunction' in means
                    then if(before_it.role = 'speaker' and after_it.role = 'speaker', 0, 3)
                when 'pause' in means then if(after_it.role = 'says', 1, 2)
            end as strength,
            strength is null
            and not list_has_any(means, ['filler', 'player', 'play', 'alternative']) as is_weighty,
            count(*) filter (where is_content) over in_order - cast(is_content as integer) as gap,
            count(*) filter (where is_content) over (partition by sentence_id) as gap_count
        from neighboured
        window in_order as (partition by sentence_id order by position)
    ),

    -- Between two terms with content there is one cut at most, at the firmest joint.
    cut as (
        select
            *,
            strength is not null and gap between 1 and gap_count - 1
            and row_number() over (
                partition by sentence_id, gap order by strength desc nulls last, position asc
            ) = 1 as is_cut
        from classed
    ),

    numbered as (
        select
            *,
            count(*) filter (where is_cut) over (partition by sentence_id order by position)
                as piece
        from cut
    ),

    pieces as (
        select
            sentence_id,
            piece,
            max(strength) filter (where is_cut) as joint,
            bool_or(kind is not null) as has_subject,
            bool_or(is_predicate) as has_predicate,
            bool_or(is_negation) as has_negation,
            arg_min_null(kind, position) filter (where is_weighty) as first_kind,
            arg_max_null(kind, position) filter (where is_weighty) as last_kind,
            list(struct_pack(
                position, clause, written, role, means, kind, is_content, is_negation,
                strength, before_it, after_it
            )) as terms,
            lag(struct_pack(has_subject, has_predicate, has_negation, last_kind))
                over (partition by sentence_id order by piece) as last_piece
        from numbered
        group by sentence_id, piece
    ),

    joined as (
        select
            *,
            case
                -- A list: "9/10 for power and control".
                when first_kind = last_piece.last_kind and first_kind != 'other'
                    then joint <= if(has_predicate, 3, 4)
                        and not (has_predicate and last_piece.has_predicate)
                when joint > 2 then false
                -- Two halves: "For beginners, says A, it is not a good fit".
                when not last_piece.has_predicate then not has_subject
                when not last_piece.has_subject then last_piece.has_negation or not has_predicate
            end is true as continues
        from pieces
    ),

    phrased as (
        select
            *,
            count(*) filter (where not continues) over (partition by sentence_id order by piece)
                as phrase
        from joined
    )

    select
        sentence_id,
        phrase,
        arg_min_null(joint, piece) as joint,
        list_sort(flatten(list(terms))) as terms
    from phrased
    group by sentence_id, phrase
{%- endmacro %}
