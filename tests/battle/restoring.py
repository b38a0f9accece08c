from pydantic import TypeAdapter

from game.battle.snapshot import Snapshot

_FORM = TypeAdapter(Snapshot)


def through_json(snapshot):
    """A copy that has nothing but what can be written down."""
    return _FORM.validate_json(_FORM.dump_json(snapshot))
