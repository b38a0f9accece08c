from PIL import Image

from game.editing.scenario.document import ScenarioDocument
from game.window.art import image_cache
from game.window.art.image_cache import ImageCache
from tests.window.player import Player


def test_the_screen_says_so_until_a_slow_picture_arrives(player, tmp_path, monkeypatch):
    monkeypatch.setattr(image_cache, "WORKERS", 0)  # so that nothing arrives
    player = Player(player.ui.screen, cache := ImageCache(cache=None))
    shown, text = [], player.ui.text
    monkeypatch.setattr(player.ui, "text", lambda line, *a, **k: shown.append(line) or text(line, *a, **k))

    def says_loading(seconds):
        player.frames(seconds=seconds)
        shown.clear()
        player.frames()
        return any("Loading" in line for line in shown)

    assert not says_loading(1)
    Image.new("RGB", (9, 9)).save(tmp_path / "a.png")
    player.edit(ScenarioDocument('[map]\npicture = "a.png"\nrows = ["..", ".."]', tmp_path / "a.toml"))
    assert not says_loading(0.1) and says_loading(1)
    cache.close()  # which paints at once from now on
    assert not says_loading(0)
    player.navigator.show_main_menu()  # which ends the workers of the editor's odds
