import pytest

from tests.mangling import READERS, feed


@pytest.mark.parametrize("reader", READERS)
def test_a_mangled_file_is_read_or_refused(reader, home):
    """`python -m tests.benchmarks.mangling` feeds each reader thousands."""
    count = 12 if "save" in reader or "picture" in reader else 30 if "campaign" in reader else 80
    refused = list(feed(reader, home, range(count)))
    assert not all(refused)
    assert any(refused) or reader == "progress"  # which says nothing of its damage
