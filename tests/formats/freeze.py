"""Freeze a small workspace of today's format: `python -m tests.formats.freeze`.

Run it once, when a format is released. Every later release must open the result, so a frozen
file is never made again.
"""

import shutil
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from desk import _moves
from desk.answers import record_answer, set_undone
from padelscout.demo import make_demo
from padelscout.demo.stage import Demo
from tests.small_shop import DERIVED
from warehouse import clock
from warehouse.backups.writing import write_backup
from warehouse.migrations import MIGRATIONS
from warehouse.workspace import Workspace

_RARE_ROWS = """
insert into raw.alarm_notices values (1, 'daily', 'started', 'A sample.', '{now}');
insert into raw.set_aside values (1, 'no_price', 1, ['A sample.']);
insert into operator.eligibility_weights values (1, {answer_id}, 'offers_weight', 30);
insert into operator.reader_words values (1, {answer_id}, 'Vitrex', 'material', null, 'fibreglass');
insert into operator.page_subjects
select 1, {answer_id}, 'https://sample.example/a', 'A sample', min(racket_id), false
from catalogue.rackets;
insert into operator.racket_facts
select 1, {answer_id}, min(founder_listing_id), 'surface', 'rough' from catalogue.rackets;
insert into operator.category_answers by name
select 1 as category_answer_id, {answer_id} as answer_id, 'category-sample' as question_id,
    'sample' as retailer, 'Sample' as category, false as is_racket;
insert into raw.page_looks (run_id, url, state, items_hash)
values (1, 'https://sample.example/a', 'read', 'sample');
insert into research.watch_translations values (1, 1, 'sample.example/es/a');
insert into raw.page_items values ('sample', '[]');
insert into raw.contradictions
select min(run_id), 1 from raw.runs where status = 'failed';
insert into operator.price_answers
select 1, {answer_id}, listing_id, price, false from catalogue.price_questions order by 3 limit 1;
insert into research.released_pages
select racket_id, observation_id from gates.observed_pages
where rung = 'heading' order by 2 limit 1;
insert into research.claim_refusals
select max(claim_id), max(run_id), 'sample', 'A sample.', '{now}' from gates.claims
where rule = 'unregistered_publisher';
insert into research.dropped_sentences
select min(sentence_id), '{now}' from gates.sentences where verdict = 'refused';
insert into operator.passed_over
select 1, {answer_id}, min(racket_id), 'a sample' from research.releases;
insert into research.withdrawals
select release_id, racket_id, 'A sample.', '{now}' from research.releases order by 1 limit 1;
"""
_OFFER_TO_SPLIT = """
select racket_id, max(listing_id) from catalogue.offers
anti join research.releases using (racket_id)
group by racket_id having count(*) > 2 order by racket_id desc limit 1
"""


def fill_rare_tables(workspace):
    """What an operator does now and then, and the demo does not."""
    demo = Demo(workspace)
    demo.run("void", 1)
    demo.run("void", 1, "--undo")
    sales = workspace.cache / "sales.csv"
    sales.write_text("id,date,status,commission\n1,2026-01-05,open,5\n")
    demo.run("earnings", "import", sales)
    demo.run("earnings", "undo", 1)
    with workspace.write() as connection:
        set_undone(connection, 1)
        set_undone(connection, 1, False)
        record_answer(connection, "Skipped a question", skips=["q0"])
        answer_id = record_answer(connection, "Live offers weigh 30", source="demo")
        [(racket_id, listing_id)] = connection.execute(_OFFER_TO_SPLIT).fetchall()
        split = _moves.found(connection, [listing_id], racket_id)
        record_answer(connection, "Split a listing off", decisions=split)
        connection.execute(_RARE_ROWS.format(answer_id=answer_id, now=clock.now()))


def keep_only_the_record(workspace):
    schemas = f"select distinct table_schema from information_schema.tables where {DERIVED}"
    with workspace.write() as connection:
        for (schema,) in connection.execute(schemas).fetchall():
            connection.execute(f"drop schema {schema} cascade")
    for name in ("public", "static"):
        shutil.rmtree(workspace.root / name)


def main(made_demo=None):
    target = Path(__file__).with_name(f"format-{len(MIGRATIONS)}.zip")
    with TemporaryDirectory() as scratch:
        folder = Path(scratch).resolve() / "workspace"
        if made_demo:
            workspace = Workspace(shutil.copytree(made_demo, folder))
        else:
            workspace = make_demo(folder)
        fill_rare_tables(workspace)
        keep_only_the_record(workspace)
        manifest = write_backup(workspace, target)
    target.chmod(0o644)
    print(f"Wrote {target}, {target.stat().st_size:,} bytes.")
    if empty := [table for table, count in manifest.row_counts.items() if not count]:
        sys.exit(f"These tables have no rows. Add some in fill_rare_tables: {', '.join(empty)}")


if __name__ == "__main__":
    main(*sys.argv[1:])
