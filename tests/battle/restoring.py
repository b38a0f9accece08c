from game.battle.snapshot import Snapshot
from game.saves.codec import Decoder, Encoder


def through_json(snapshot):
    """A copy that has nothing but what a save can hold."""
    encoder, decoder = Encoder(), Decoder()
    line = encoder.line(snapshot)
    for record in encoder.shared:
        decoder.share(record)
    return decoder.line(line, Snapshot)
