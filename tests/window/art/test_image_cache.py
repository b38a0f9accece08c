import multiprocessing
import subprocess
import sys
import threading
import time
from dataclasses import dataclass

import pygame
import pytest

from game.window.art import disk_cache, image_cache
from game.window.art.camp import CampJob
from game.window.art.disk_cache import DiskCache, pack
from game.window.art.image_cache import REQUEST_FRAMES, ImageCache, PictureFileJob
from game.window.art.mat import ParchmentJob, TableJob
from game.workers.pool import WorkerPool

painted = []


@dataclass(frozen=True)
class Swatch:
    red: int

    def paint(self):
        painted.append(self.red)
        surface = pygame.Surface((10, 10), depth=32)
        surface.fill((self.red, 0, 0))
        return surface


@pytest.fixture(autouse=True)
def nothing_painted_yet():
    painted.clear()


@pytest.fixture
def images():
    images = ImageCache(cache=None)
    yield images
    images.close()


def finish(images, *wanted):
    for _ in range(6000):
        for job in wanted:
            images.get(job)
        images.pump()
        if not images.busy:
            return
        time.sleep(0.01)
    pytest.fail("the images never finished")


def test_workers_paint_what_would_be_painted_in_place(images):
    table, sheet = TableJob((64, 48)), ParchmentJob((64, 48))
    assert images.get(table) is None
    finish(images, table, sheet)
    assert not images.get(table).get_flags() & pygame.SRCALPHA
    assert pygame.image.tobytes(images.get(table), "RGB") == pygame.image.tobytes(table.paint(), "RGB")
    assert pygame.image.tobytes(images.get(sheet), "RGBA") == pygame.image.tobytes(sheet.paint(), "RGBA")


def test_the_latest_order_goes_first_and_forgotten_ones_are_dropped(monkeypatch):
    started, go = threading.Event(), threading.Event()

    def paint_slowly(folder, job, wanted):
        started.set()
        go.wait()
        return pack(job.paint())

    monkeypatch.setattr(image_cache, "WorkerPool", lambda *_, **__: WorkerPool(0, ""))
    monkeypatch.setattr(image_cache, "paint_in_worker", paint_slowly)
    monkeypatch.setattr(image_cache, "WORKERS", 1)
    monkeypatch.setattr(image_cache, "_CORES", 4)
    images = ImageCache(cache=None)
    images.get(Swatch(0))
    started.wait()
    images.get(Swatch(2))
    for _ in range(REQUEST_FRAMES + 1):
        images.pump()
    go.set()
    finish(images)
    assert painted == [0]

    started.clear()
    go.clear()
    images.get(Swatch(3))
    started.wait()
    images.get(Swatch(5))
    images.get(Swatch(6))
    go.set()
    finish(images, Swatch(5), Swatch(6))
    images.close()
    assert painted[1:] == [3, 6, 5]


def test_one_worker_takes_every_part_of_a_users_picture(monkeypatch):
    class Part(Swatch, PictureFileJob):
        def paint(self):
            threads.add(threading.current_thread())
            time.sleep(0.002)
            return super().paint()

    monkeypatch.setattr(image_cache, "WorkerPool", lambda *_: WorkerPool(0, ""))
    threads, images = set(), ImageCache(cache=None)
    finish(images, *map(Part, range(20)))
    images.close()
    assert (len(painted), len(threads)) == (20, 1)


def test_closing_leaves_no_worker():
    before = set(multiprocessing.active_children())
    images = ImageCache(cache=None)
    assert set(multiprocessing.active_children()) > before
    images.close()
    assert set(multiprocessing.active_children()) == before


def test_a_crash_leaves_no_worker_and_prints_nothing():
    crash = (
        "import os; from game.window.art.image_cache import ImageCache as C; c = C(cache=None); os._exit(3)"
    )
    # The workers share the output pipes, so this returns only when they have gone too.
    done = subprocess.run([sys.executable, "-c", crash], capture_output=True, text=True, timeout=120)
    assert done.returncode == 3
    # On Windows, Python itself complains if the parent has gone before a worker has started.
    assert not done.stderr or (sys.platform == "win32" and "in spawn_main" in done.stderr)
    assert done.stdout.count("pygame") <= 1


def test_pictures_still_come_when_the_workers_die():
    before = set(multiprocessing.active_children())
    images = ImageCache(cache=None)
    for worker in set(multiprocessing.active_children()) - before:
        worker.kill()
    finish(images, TableJob((20, 20)))
    assert images.peek(TableJob((20, 20))).get_size() == (20, 20)
    images.close()


def test_a_fault_in_a_job_is_raised_in_the_frame_loop(images):
    with pytest.raises(ValueError, match="unpack"):
        finish(images, TableJob(()))


def test_memory_keeps_the_most_recently_used():
    images = ImageCache(False, None, memory=2 * 400)
    for red in (1, 2, 1, 3):
        images.get(Swatch(red))
    assert [red for red in (1, 2, 3) if images.peek(Swatch(red))] == [1, 3]
    assert painted == [1, 2, 3]


def test_a_later_run_reads_the_picture_from_disk(tmp_path):
    ImageCache(False, tmp_path).get(Swatch(9))
    assert ImageCache(False, tmp_path).get(Swatch(9)).get_at((5, 5)) == (9, 0, 0, 255)
    assert painted == [9]


@pytest.mark.parametrize("damage", [lambda data: b"", lambda data: data[:99], lambda data: data[:-2] + b"??"])
def test_a_damaged_file_is_painted_again(tmp_path, damage):
    ImageCache(False, tmp_path).get(Swatch(9))
    (file,) = tmp_path.iterdir()
    file.write_bytes(damage(file.read_bytes()))
    assert ImageCache(False, tmp_path).get(Swatch(9)).get_at((9, 9)) == (9, 0, 0, 255)
    assert painted == [9, 9]


def test_a_picture_is_painted_again_once_the_program_has_changed(tmp_path, monkeypatch):
    monkeypatch.setattr(disk_cache, "_fingerprint", disk_cache._fingerprint.__wrapped__)
    monkeypatch.setattr(sys, "executable", str(program := tmp_path / "game.exe"))
    for build in ("one", None, "another"):
        if build:
            program.write_text(build)
        DiskCache(tmp_path).picture(Swatch(9))
    assert painted == [9, 9]


@pytest.mark.parametrize("job", [TableJob((301, 203)), ParchmentJob((200, 121)), CampJob((400, 225), 150)])
def test_a_coarse_picture_looks_like_the_fine_one_and_is_not_flat(job):
    fine, coarse = (
        pygame.surfarray.array3d(each)[20:-20, 20:-20].astype(int) for each in (job.paint(), job.coarse())
    )
    assert abs(fine - coarse).mean() < 8
    assert coarse.std((0, 1)).max() > 2


def test_a_cache_that_cannot_be_written_is_harmless(tmp_path):
    (tmp_path / "file").touch()
    assert ImageCache(False, tmp_path / "file" / "cache").get(Swatch(9)).get_size() == (10, 10)


def test_the_disk_cache_stays_within_its_limit(tmp_path):
    archive = DiskCache(tmp_path, limit=5000)
    for red in range(40):
        archive.picture(Swatch(red))
        assert 0 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 5000


def test_everything_is_painted_by_one_worker_when_cores_are_few(images, monkeypatch):
    monkeypatch.setattr(image_cache, "_CORES", 2)
    for _ in range(2):
        images.pump()
    tables = [TableJob((16 + i, 16)) for i in range(4)]
    finish(images, *tables)
    assert [images.peek(table).size for table in tables] == [(16 + i, 16) for i in range(4)]
