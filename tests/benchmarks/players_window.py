"""The processor time that the players' window adds to a frame, while the AI plays a refereed battle.

python -m tests.benchmarks.players_window [SCENARIO...]
"""

import os
import statistics
import sys
import tempfile
import time
from dataclasses import replace

FRAMES, SIZE = 900, (1920, 1080)


def measure(app, name):
    import pygame

    from game.match import library
    from game.match.history import BattleHistory
    from game.match.setup import Match
    from game.window.screens.battle.session import BattleSession
    from tests.support import SAMPLES, TABLE_PARTY

    sample = TABLE_PARTY if name == TABLE_PARTY.stem else SAMPLES / f"{name}.toml"
    scenario = library.load(str(sample) if sample.exists() else name)
    app.navigator.show_main_menu()
    BattleSession(app.context, BattleHistory(replace(Match(scenario, 1).with_ai_only(), referee=True))).open()
    whole, added, clock, update = [], [], pygame.Clock(), type(app.players).update

    def timed_update(seconds):
        start = time.thread_time()
        update(app.players, seconds)
        added.append(1000 * (time.thread_time() - start))

    app.players.update = timed_update
    for _ in range(FRAMES):
        clock.tick(60)
        start = time.thread_time()
        app.frame(1 / 60)
        whole.append(1000 * (time.thread_time() - start))
    mean, worst = statistics.mean, statistics.quantiles(added, n=100)[-1]
    print(f"{name}: {mean(added):.1f} ms of {mean(whole):.1f} ms a frame; 99th percentile {worst:.1f} ms")


def main():
    from game.window.app import App
    from game.window.launch import ImageCache, open_window

    app = App(open_window((1600, 900)), images := ImageCache())
    app.players.open_window()
    app.players.window.window.size = SIZE
    try:
        for name in sys.argv[1:] or ("table-party", "guardhouse", "great-battle"):
            measure(app, name)
    finally:
        images.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:  # for the settings and the autosaves
        os.environ.update(TELLING_BLOW_HOME=home, SDL_AUDIODRIVER="dummy")
        main()
