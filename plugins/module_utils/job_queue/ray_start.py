"""How Ray is started on a node."""

from __future__ import annotations

import os
import pwd
import sys
from contextlib import suppress
from pathlib import Path

from ..files import MEGABYTE, replacing
from ..prefix.ray_layout import DASHBOARD_PORT, PORTS, WORKER_PORTS
from ..records.cluster import with_port
from ..records.ray import QueueConfig
from .this_node import LAYOUT

PROGRAMS = Path(sys.executable).parent
FIXED_PORTS = {
    "object-manager": PORTS[1],
    "dashboard-agent-listen": PORTS[2],
    "dashboard-agent-grpc": PORTS[3],
    "runtime-env-agent": PORTS[4],
    "metrics-export": PORTS[5],
}
RAYLET_PORTS = PORTS[13:20]
HOME = LAYOUT.work / "home"
SYSTEM_PATH = "/usr/bin:/bin:/usr/sbin:/sbin"
# What every process that uses this Ray needs.
FOR_CLIENTS = {"RAY_AUTH_MODE": "token", "RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER": "1", "RAY_USAGE_STATS_ENABLED": "0"}


def next_raylet_port(record: Path) -> int:
    """Another at each start.

    After a power cut the head still has a connection to the last port, and would use it for the new raylet. A
    reservation that fails there leaves the head counting this node's GPU as taken.
    """
    starts = 0
    with suppress(FileNotFoundError, ValueError):  # a power cut may leave it empty
        starts = int(record.read_text())
    with replacing(record) as draft:
        draft.write_text(str(starts + 1))
    return RAYLET_PORTS[starts % len(RAYLET_PORTS)]


def command_for(config: QueueConfig, raylet_port: int) -> list[str]:
    options: dict[str, object] = {
        "node-ip-address": config.address,
        "node-name": config.host,
        "num-gpus": config.gpus.get(config.host, 0),
        "temp-dir": LAYOUT.short_way,
        "object-store-memory": 200 * MEGABYTE,  # only pieces of files pass through it
        "min-worker-port": WORKER_PORTS[0],
        "max-worker-port": WORKER_PORTS[-1],
        "node-manager-port": raylet_port,
        **{f"{name}-port": port for name, port in FIXED_PORTS.items()},
    }
    if config.is_head:
        options |= {"port": config.port, "dashboard-host": config.address, "dashboard-port": DASHBOARD_PORT}
        options |= {"include-dashboard": "true", "ray-client-server-port": PORTS[12]}
    else:
        options["address"] = with_port(config.head_address, config.port)
    switches = ["--block", "--log-color=false", "--disable-usage-stats", *(["--head"] if config.is_head else [])]
    return [str(PROGRAMS / "ray"), "start", *switches, *(f"--{name}={value}" for name, value in options.items())]


def own_ports(config: QueueConfig, raylet_port: int) -> list[int]:
    """Ray is well only while it listens on these."""
    return [raylet_port, *([config.port, DASHBOARD_PORT] if config.is_head else [])]


def ray_variables() -> dict[str, str]:
    return {
        **FOR_CLIENTS,
        "RAY_AUTH_TOKEN_PATH": str(LAYOUT.tokens / pwd.getpwuid(os.geteuid()).pw_name),
        "PATH": f"{PROGRAMS}:{SYSTEM_PATH}",
        "HOME": str(HOME),
        "MACLAB_CODE": str(LAYOUT.code),
        "PYTHONPATH": str(LAYOUT.code),
        "PYTHONUNBUFFERED": "1",
        "PYTHONUTF8": "1",
        "AUTOSCALER_METRIC_PORT": str(PORTS[10]),
        "DASHBOARD_METRIC_PORT": str(PORTS[11]),
        "RAY_DEDUP_LOGS": "0",
        "RAY_DEFAULT_PYTHON_VERSION_MATCH_LEVEL": "minor",  # each platform has a lock of its own
        "RAY_GRACEFUL_SHUTDOWN_DRAIN_TIMEOUT_S": "0",  # launchd does not wait that long
        "RAY_JOB_STOP_WAIT_TIME_S": "600",  # a job that is stopped still brings its results to the head
        "RAY_ROTATION_MAX_BYTES": str(20 * MEGABYTE),
        "RAY_ROTATION_BACKUP_COUNT": "1",
        "RAY_enable_worker_prestart": "false",  # an idle Python for each core
        "RAY_prestart_worker_first_driver": "false",
        "RAY_memory_monitor_refresh_ms": "0",  # it would end a task's actor for what the script has taken
        "RAY_worker_niceness": "0",
    }
