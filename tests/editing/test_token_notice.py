from game.editing.definitions import token_notice


def test_it_names_each_picture_that_must_go_with_a_file():
    data = {"units": {"eel": {"token": "eel.png"}}, "figures": [{"Token": "ann.png"}, {"token": "eel.png"}]}
    assert token_notice(data).endswith("must be sent with it: ann.png and eel.png.")
    assert not token_notice({"figures": [{"name": "token"}]})
