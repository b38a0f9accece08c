"""Runs the game, and prints the time at which its screen was finished.

The arguments are a deadline and then the game's own.
Each module is patched as the game imports it, so that the game starts in its own order.
"""

import sys
import time
from functools import partial
from importlib.machinery import SourceFileLoader

SETTLED_FRAMES = 6  # the release's stand-ins ask for their pictures only in every fourth frame


class Watch:
    def __init__(self, deadline):
        self.deadline, self.finished = deadline, None
        self.received, self.missing, self.changed, self.settled_frames = set(), False, True, 0

    def patch_cache(self, cache_class):
        get = cache_class.get

        def watched(cache, job, *urgent, **named):
            picture = get(cache, job, *urgent, **named)
            if all((*urgent, *named.values())):  # the release also paints ahead, which does not count
                self.missing |= not picture
                # A miniature asks for its painting until it has been made from it.
                self.changed |= job not in self.received or type(job).__name__ in ("FigureJob", "Figure")
                self.received.update([job] if picture else [])
            return picture

        cache_class.get = watched

    def patch_app(self, module):
        frame = module.App.frame

        def watched(app, seconds):
            frame(app, seconds)
            if self.missing or self.changed:
                self.finished, self.settled_frames = time.time(), 0
            self.settled_frames += not self.missing
            self.missing = self.changed = False
            if self.settled_frames > SETTLED_FRAMES or time.time() > self.deadline:
                getattr(app, "context", app).running = False

        module.App.frame = watched

    def patch_launch(self, module):
        module.open_window = partial(module.open_window, (1920, 1080))


def main():
    watch, run_module = Watch(float(sys.argv.pop(1))), SourceFileLoader.exec_module
    patches = {
        "game.window.art.image_cache": lambda module: watch.patch_cache(module.ImageCache),
        "game.window.painting.studio": lambda module: watch.patch_cache(module.Studio),  # the release's
        "game.window.app": watch.patch_app,
        "game.window.launch": watch.patch_launch,
    }

    def run_and_patch(loader, module):
        run_module(loader, module)
        if patch := patches.get(module.__name__):
            patch(module)

    SourceFileLoader.exec_module = run_and_patch
    from game.cli import main as game

    if status := game():
        sys.exit(status)
    print(watch.finished)


if __name__ == "__main__":
    main()
