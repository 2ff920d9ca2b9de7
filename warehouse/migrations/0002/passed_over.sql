-- Research that the operator read and chose not to activate. It holds until the words change.
create table operator.passed_over (
    pass_id integer not null,
    answer_id integer not null,
    racket_id varchar not null,
    words_digest varchar not null
);
