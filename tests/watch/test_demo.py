"""The watch in the sample workspace, among the other parts."""

import pytest

from padelscout.demo.market.rackets import racket
from padelscout.demo.stage import racket_id
from tests.small_shop import select

pytestmark = pytest.mark.slow


def test_the_demo_has_a_digest_of_both_lanes(demo, cli):
    said = cli("watch", "--show", workspace=demo).out

    for words in (
        *("No shop lists Altavo Poniente", "A lead for Zefira Cierzo Pro", "Zefira Tramontana"),
        *("Price drops", "pistacentral.example answered HTTP 503", "part of burst"),
    ):
        assert words in said
    assert "[unjudged]" not in said


def test_a_lead_reopens_its_rackets_baseline(demo):
    reopened = select(demo, "select racket_id from eligibility.baselines where state = 'reopened'")

    assert {"racket_id": racket_id(demo, racket("Zefira Cierzo Pro"))} in reopened
