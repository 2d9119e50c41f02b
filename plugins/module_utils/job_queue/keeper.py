"""A node's service: it runs Ray for as long as that is well. launchd or systemd then starts it anew."""

from __future__ import annotations

import logging
import os
import signal
import socket
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import nullcontext, suppress
from logging.handlers import RotatingFileHandler

from ..files import remove, replacing
from ..prefix.ray_layout import JOINED, STARTING, STOPPED, WITHOUT_FIREWALL, WITHOUT_HEAD
from ..records.ray import QueueConfig
from ..scripts.server_keeper import LOG_BYTES, OLD_LOGS
from ..systems.current import this_system
from .api import SHOWN
from .ray_start import command_for, next_raylet_port, own_ports, ray_variables
from .this_node import LAYOUT, read_config
from .upkeep import Upkeep

PAUSE_SECONDS, CHECK_SECONDS, END_SECONDS = 2, 5, 10
STARTED = b"This command will now block"


def main(arguments: list[str]) -> int:
    handler = RotatingFileHandler(LAYOUT.log, maxBytes=LOG_BYTES, backupCount=OLD_LOGS, encoding="utf-8")
    logging.basicConfig(handlers=[handler], level=logging.INFO, format="%(asctime)s %(message)s")
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(0))
    config = read_config()
    try:
        with this_system().awake() if config.is_head else nullcontext():
            _wait_for(LAYOUT.firewall_mark.exists, WITHOUT_FIREWALL)
            _wait_for(lambda: config.is_head or _answers(config.head_address, config.port), WITHOUT_HEAD)
            _run_ray(config)
    except Exception:
        logging.exception("The keeper has failed.")
    finally:
        _say(STOPPED)
    return 1


def _run_ray(config: QueueConfig) -> None:
    _say(STARTING)
    _kill_what_is_left_of_ray()
    upkeep, has_started = Upkeep(config), threading.Event()
    for session in sorted(LAYOUT.sessions.glob("session_2*"))[:-1]:  # the last one may tell why it ended
        remove(session)
    raylet_port = next_raylet_port(LAYOUT.starts)
    command, variables = command_for(config, raylet_port), ray_variables()
    ray = subprocess.Popen(command, cwd=LAYOUT.work, env=variables, stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    threading.Thread(target=_log_output, args=(ray, has_started), daemon=True).start()
    try:
        while ray.poll() is None and not has_started.wait(0.1):
            pass
        if ray.poll() is None:
            with replacing(
                LAYOUT.sessions / "session_latest/logs" / SHOWN
            ) as draft:  # a session lasts as its head does
                draft.symlink_to(LAYOUT.shown)
            upkeep.start()
            _say(JOINED)
            _watch(ray, config.address, own_ports(config, raylet_port))
    finally:
        ray.terminate()
        with suppress(subprocess.TimeoutExpired):
            ray.wait(END_SECONDS)
        logging.info("Ray has ended with status %s.", ray.returncode)
        _kill_what_is_left_of_ray()


def _kill_what_is_left_of_ray() -> None:
    """Its workers and drivers would hold their ports for another minute. A guard ends its task, and then itself."""
    spared = [f"{LAYOUT.code} {program}" for program in ("keeper", "guard", "command")]
    for pid, process in this_system().processes().items():
        is_rays = any(f"{LAYOUT.folder}/generations/" in text for text in process.paths)
        if is_rays and not any(words in process.command for words in spared):
            with suppress(OSError):
                os.kill(pid, signal.SIGKILL)


def _watch(ray: subprocess.Popen[bytes], address: str, ports: list[int]) -> None:
    """`ray start` waits on when a part of it has ended in good order, as a node does that the head has given up."""
    while True:
        with suppress(subprocess.TimeoutExpired):
            ray.wait(CHECK_SECONDS)
            return
        if closed := [port for port in ports if _is_refused(address, port)]:
            logging.info("Nothing listens on port %s any more.", closed[0])
            return


def _log_output(ray: subprocess.Popen[bytes], has_started: threading.Event) -> None:
    for line in ray.stdout or ():
        logging.info("%s", line.decode(errors="replace").rstrip())
        if STARTED in line:
            has_started.set()


def _wait_for(condition: Callable[[], bool], state: str) -> None:
    if not condition():
        _say(state)
        while not condition():
            time.sleep(PAUSE_SECONDS)


def _say(state: str) -> None:
    logging.info("It is %s.", state)
    with replacing(LAYOUT.state) as draft:
        draft.write_text(state)
        os.chmod(draft, 0o644)


def _answers(address: str, port: int) -> bool:
    with suppress(OSError), socket.create_connection((address, port), timeout=5):
        return True
    return False


def _is_refused(address: str, port: int) -> bool:
    """A busy Ray is no dead one."""
    try:
        socket.create_connection((address, port), timeout=5).close()
    except OSError as error:
        return isinstance(error, ConnectionRefusedError)
    return False
