import pytest

from game.content.catalogue.builds import BUILDS, Build


@pytest.mark.parametrize(
    ("name", "summary"),
    [
        ("med-high-high", "high resistance and skill"),
        ("low-high-low", "high resistance, low damage and skill"),
        ("med-med-med", "medium in everything"),
    ],
)
def test_a_build_is_put_into_words_and_keeps_its_name(name, summary):
    assert (Build.parse(name).summary, Build.parse(name).name) == (summary, name)


def test_no_two_builds_read_alike():
    assert len({build.summary for build in BUILDS}) == len({build.description for build in BUILDS}) == 27
