"""A real Ray cluster on loopback."""

import secrets

NODE = {"num_cpus": 1, "object_store_memory": 100_000_000, "node_ip_address": "127.0.0.1"}


def new_cluster(monkeypatch):
    """It has one node. The caller shuts it down."""
    monkeypatch.setenv("RAY_ENABLE_UV_RUN_RUNTIME_ENV", "0")
    monkeypatch.setenv("RAY_USAGE_STATS_ENABLED", "0")
    monkeypatch.setenv("RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER", "0")  # keeps every part of Ray on loopback
    monkeypatch.setenv("RAY_AUTH_TOKEN", secrets.token_hex(16))
    from ray.cluster_utils import Cluster

    return Cluster(initialize_head=True, head_node_args=NODE | {"include_dashboard": False})
