-- Whom a decision moves: see docs/desk.md. A row of format 1 holds null.
alter table operator.decisions add column scope varchar;
