import multiprocessing
import os
import re
import sys
import time
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest

import game
from game.workers.background_task import BackgroundTask, TaskThread
from game.workers.pool import WorkerError, WorkerPool


def answer(value, wanted):
    return value


def ignore_cancel(wanted):
    time.sleep(600)


def crash(wanted):
    os._exit(3)


def divide(wanted):
    return 1 / 0


@pytest.fixture
def pool():
    with closing(WorkerPool(1, "math")) as pool:
        yield pool
    assert not multiprocessing.active_children()


def test_a_task_that_raises_or_kills_its_worker_is_a_message_and_the_pool_goes_on(pool):
    for task, words in ((divide, "ZeroDivisionError"), (crash, "was lost")):
        with pytest.raises(WorkerError, match=words):
            list(pool.run([task]))
        assert list(pool.run([partial(answer, 5)])) == [5]


def test_a_worker_that_dies_while_starting_is_a_message(pool, workers_die_at_start):
    with pytest.raises(WorkerError, match="could not be started"):
        list(pool.run([partial(answer, 5)]))


def test_a_worker_is_kept_unless_it_will_not_drop_stale_work(pool):
    assert sorted(pool.run(partial(answer, n) for n in range(5))) == [0, 1, 2, 3, 4]
    first = multiprocessing.active_children()
    assert list(pool.run([partial(answer, "stale")], iter([True, False]).__next__)) in ([], ["stale"])
    assert list(pool.run([partial(answer, "fresh")])) == ["fresh"]
    assert multiprocessing.active_children() == first
    assert list(pool.run([ignore_cancel], iter([True, False]).__next__)) == []
    assert list(pool.run([partial(answer, "next")])) == ["next"]
    assert not first[0].is_alive()


def niceness(wanted):
    return os.nice(0)


@pytest.mark.skipif(sys.platform == "win32", reason="needs nice")
def test_a_low_priority_worker_gives_way():
    with closing(WorkerPool(1, "math", low_priority=True)) as pool:
        assert list(pool.run([niceness])) == [min(19, os.nice(0) + 10)]


class Echo(BackgroundTask):
    def __init__(self, value, results):
        super().__init__()
        self.value, self.results = value, results

    def run(self, pool):
        self.results += pool.run([partial(answer, self.value)])


def test_a_thread_runs_its_tasks_in_order_skips_the_cancelled_and_ends_its_workers():
    results, thread = [], TaskThread(WorkerPool(1, "math"))
    tasks = [Echo(value, results) for value in "abc"]
    tasks[1].cancel()
    for task in tasks:
        thread.submit(task)
    thread.close()
    thread.join()
    assert results == ["a", "c"] and all(task.done.is_set() for task in tasks)
    assert not multiprocessing.active_children()


def test_only_the_workers_package_starts_processes():
    root = Path(game.__file__).parent
    starts = re.compile(r"^\s*(import|from) (multiprocessing|subprocess)\b|ProcessPoolExecutor", re.MULTILINE)
    files = [file for file in root.rglob("*.py") if starts.search(file.read_text(encoding="utf-8"))]
    assert {file.parent for file in files} == {root / "workers"}
