"""How many threads this process should keep busy."""

import os


def usable_cores() -> int:
    """Counts the cores to use. OMP_NUM_THREADS is how Ray, Slurm scripts and our own workers share out a machine."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    share = os.environ.get("OMP_NUM_THREADS", "")
    return max(1, min(cores, int(share))) if share.isdecimal() else cores
