import threading

import pytest

from urform import InputError, workers
from urform.core.parallel import parallel_map, spans


def test_results_keep_their_order_when_later_jobs_finish_first():
    second_done = threading.Event()

    def job(number):
        assert second_done.wait(30) if number == 0 else second_done.set() is None
        return number * number

    with workers(threads=2):
        assert parallel_map(job, range(20)) == [number * number for number in range(20)]


def test_a_map_within_a_map_stays_on_its_thread():
    def job(_):
        return set(parallel_map(lambda _: threading.get_ident(), range(5))) == {threading.get_ident()}

    with workers(threads=3):
        assert all(parallel_map(job, range(4)))


def test_an_error_in_a_job_reaches_the_caller():
    with workers(threads=2), pytest.raises(ZeroDivisionError):
        parallel_map(lambda number: 1 / number, [2, 1, 0])


def test_spans_cover_the_range():
    assert spans(7, 3) == [(0, 3), (3, 6), (6, 7)]


def test_no_threads_is_refused():
    with pytest.raises(InputError, match="1 or more"), workers(threads=0):
        pass
