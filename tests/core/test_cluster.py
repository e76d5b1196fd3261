"""The parallel map on a Dask cluster of real worker processes, on the loopback address."""

import os
from pathlib import Path

import pytest
from distributed import LocalCluster

from urform import workers
from urform.core.parallel import parallel_map


@pytest.fixture(scope="module")
def address():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    scheduler = {"dashboard": False, "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=2, threads_per_worker=1, scheduler_kwargs=scheduler, **options) as cluster:
        yield cluster.scheduler_address


def test_the_main_job_gives_the_same_bytes_on_a_cluster_and_on_any_number_of_threads(urform, address):
    urform("example", "-o", ".")
    ways = {"one": ["--threads", 1], "three": ["--threads", 3], "cluster": ["--scheduler", address]}
    for folder, options in ways.items():
        urform("run", "polynesian.tsv", "-o", folder, *options)
    one, *others = ({path.name: path.read_bytes() for path in Path(folder).iterdir()} for folder in ways)
    assert len(one) >= 6
    assert others == [one, one]


def test_a_worker_killed_midway_changes_nothing(address, tmp_path):
    killed = tmp_path / "killed"

    def job(number):
        if number == 11 and not killed.exists():
            killed.touch()
            os._exit(1)
        return number * number, os.getpid()

    with workers(scheduler=address):
        squares, processes = zip(*parallel_map(job, range(30)), strict=True)
    assert squares == tuple(number * number for number in range(30))
    assert killed.exists()
    assert os.getpid() not in processes
