"""A real Dask scheduler and worker processes, on loopback only."""

import json
import os
import socket
import subprocess
import sys
import time

import distributed
import psutil
import pytest

import vcsearch as vc
from vcsearch.engines.search.cluster import _Cluster


@pytest.fixture
def cluster(tmp_path):
    """A client, and the processes of its two workers."""
    environment = os.environ | {"DASK_TEMPORARY_DIRECTORY": str(tmp_path)}
    processes, contact = [], tmp_path / "scheduler.json"

    def dask(*words):
        loopback = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]
        command = [sys.executable, "-m", "dask", *words, *loopback, "--scheduler-file", str(contact)]
        processes.append(subprocess.Popen(command, env=environment, stderr=subprocess.DEVNULL))

    try:
        dask("scheduler", "--port", "0")
        for _ in range(2):
            dask("worker", "--nthreads", "1", "--no-nanny")
        with distributed.Client(scheduler_file=str(contact), set_as_default=False) as client:
            client.wait_for_workers(2, timeout=120)
            sockets = [each for p in processes for each in psutil.Process(p.pid).net_connections()]
            assert {each.laddr.ip for each in sockets} == {"127.0.0.1"}
            yield client, processes[1:]
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_the_answer_survives_a_killed_worker(cluster, cli, tmp_path, monkeypatch):
    monkeypatch.setattr(_Cluster, "budgets", (20_000_000, 20_000_000))  # many pieces, so the kill is mid-run
    client, workers = cluster
    address, state = client.scheduler.address, tmp_path / "state.json"
    assert cli("dim --class squares --p 227 --json --scheduler", address).json["vc_dimension"] == 7

    killed_at = []

    def kill_one(progress):
        if not killed_at and progress.done:
            workers[0].kill()
            killed_at.append(progress.done)

    result = vc.vc_dimension(vc.squares(409), scheduler=client, progress=kill_one, checkpoint=state)
    assert result.dimension == 7
    assert killed_at[0] < 1
    assert json.loads(state.read_text())["pieces"] == []
    for command in ("enumerate", "enumerate --count", "growth --up-to 6"):
        here = cli(f"{command} --class squares --p 43")
        assert cli(f"{command} --class squares --p 43 --scheduler", address).out == here.out != ""

    workers[1].kill()
    while client.nthreads():
        time.sleep(0.05)
    stopped = cli("dim --class squares --p 367 --time-limit 1 --scheduler", address)
    assert stopped.code == 3
    assert "no worker" in stopped.err


def test_an_unreachable_scheduler_gets_a_clear_error(cli):
    with socket.socket() as unanswered:
        unanswered.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{unanswered.getsockname()[1]}"
        assert cli("dim --class squares --p 7 --scheduler", address).is_refusal("cannot reach", address)
