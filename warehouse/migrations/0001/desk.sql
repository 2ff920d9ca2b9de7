-- A skipped question leaves the head of the queue. It decides nothing, so no model reads this.
create table operator.skips (
    answer_id integer not null,
    question_id varchar not null
);
