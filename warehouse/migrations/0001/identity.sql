-- One act of the operator's, which may hold many decisions or words, and is undone as a whole.
create table operator.answers (
    answer_id integer not null,
    summary varchar not null,
    source varchar not null,
    recorded_at timestamp not null
);

create table operator.answer_undos (
    undo_id integer not null,
    answer_id integer not null,
    is_undone boolean not null,
    recorded_at timestamp not null
);

create table operator.decisions (
    decision_id integer not null,
    answer_id integer not null,
    verdict varchar not null check (
        verdict in ('same', 'new', 'not_racket', 'different', 'rename')
    ),
    listing_id varchar not null,
    other_listing_id varchar,
    racket_name varchar,
    check ((other_listing_id is not null) = (verdict in ('same', 'different'))),
    check ((racket_name is not null) = (verdict = 'rename'))
);

create table operator.words (
    word_id integer not null,
    answer_id integer not null,
    phrase varchar not null,
    -- Null applies the word to every brand.
    brand varchar,
    role varchar not null,
    -- For an alias, the word that the phrase stands for. For a brand, its name.
    means varchar
);
