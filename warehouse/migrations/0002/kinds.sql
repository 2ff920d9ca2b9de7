-- Whether a shop's listings of one category, where nothing else shows it, are padel rackets.
create table operator.category_answers (
    category_answer_id integer not null,
    answer_id integer not null,
    question_id varchar not null,
    retailer varchar not null,
    -- Empty for listings that have none.
    category varchar not null,
    -- Only titles that start with this word, less the brand. Null for the whole category.
    leading_word varchar,
    is_racket boolean not null
);
