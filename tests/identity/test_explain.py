import pytest

pytestmark = pytest.mark.slow


@pytest.mark.parametrize(
    ("arguments", "phrases"),
    [
        (["by barcode"], ["by the rung `barcode`", "is also on a: Bullpadel Vertex 04 25"]),
        (["bad digit"], ["No racket", "check digit is wrong", "may not create", "not known"]),
        (["plain"], ["Shared by b: ¡Chollo! Bullpadel Vertex 04"]),
        (["dummy 1"], ["placeholder", "the operator (desk): Merged"]),
        (["vetoed"], ["Not a: Bullpadel Vertex 04 25", "barcodes differ", "Suggestions"]),
        (["neuron", "--feed", "b"], ["Fits a: Bullpadel Neuron 02 2025", "this generation"]),
        (["neuron"], ["2 match", "a neuron:", "b neuron:"]),
        (["hybrid"], ["A slip [undone]", "variant      hybrid"]),
        (["a bag"], ["kind         bag", "not a new, single padel racket"]),
        (["2025", "VÉRTEX", "04"], ["Racket Bullpadel Vertex 04 2025", "part_number", "Near"]),
        (["twin 1"], ["by the rung `created`", "barcodes differ"]),
    ],
)
def test_it_says_what_each_rung_found(cli, seasons, arguments, phrases):
    result = cli("explain", *arguments, workspace=seasons[0])
    assert result.status == 0
    assert [phrase for phrase in phrases if phrase not in result.out] == [], result.out


def test_a_merged_rackets_old_id_leads_to_the_racket(cli, seasons):
    workspace, states = seasons
    result = cli("explain", states["next"]["b", "dummy 2"]["racket_id"], workspace=workspace)
    assert result.out.startswith("Racket Head Speed Pro 2025")


def test_it_says_when_nothing_matches(cli, seasons):
    result = cli("explain", "'; no such % racket", workspace=seasons[0])
    assert (result.status, "fewer words" in result.err) == (1, True)


def test_it_asks_for_a_build_first(cli, workspace):
    result = cli("explain", "anything", workspace=workspace)
    assert (result.status, "padelscout build" in result.err) == (1, True)
