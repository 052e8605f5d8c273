"""Sole use of the local control plane."""

import fcntl
import subprocess
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from .api import Api
from .paths import STATE

CLUSTER = Path(__file__).resolve().parent.with_name("cluster")


@contextmanager
def control_plane() -> Iterator[Api]:
    """Starts one if none is running, and leaves things as it found them."""
    was_up = (STATE / "kubeconfig").exists()
    subprocess.run([CLUSTER, "up"], check=True)
    try:
        with (STATE / "record.lock").open("w") as lock:
            fcntl.flock(lock, fcntl.LOCK_EX)  # nodes and classes are cluster-wide: one manifest at a time
            yield Api()
    finally:
        if not was_up:
            subprocess.run([CLUSTER, "down"], check=True)
