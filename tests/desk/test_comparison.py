import pytest

from desk.comparison import Side, signs


def side(*names):
    unstated = dict.fromkeys(["barcodes", "part_number", "model_year", "retailer_name", "price"])
    return Side([unstated | {"model_words": name.split()} for name in names])


@pytest.mark.parametrize(
    ("ours", "theirs", "sign"),
    [
        (["vertex hybrid"], ["hybrid vertex", "vertex hybrid tell"], "Same model name"),
        (["vertex"], ["vertex hybrid"], "The names differ"),
        (["vertex hybrid geo"], ["vertex hybrid", "vertex geo"], "The names differ"),
    ],
)
def test_names_are_compared_title_by_title(ours, theirs, sign):
    assert sign in dict(signs(side(*ours), side(*theirs)))
