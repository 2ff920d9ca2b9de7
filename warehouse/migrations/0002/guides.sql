-- The operator chose an angle for a guide, or dropped it. The filter is the finder's query string.
create table operator.guide_choices (
    guide_choice_id integer not null,
    answer_id integer not null,
    filter varchar not null,
    is_chosen boolean not null
);
