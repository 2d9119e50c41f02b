"""One run of a job's script on the Macs that Ray has reserved for it."""

from __future__ import annotations

import json
import threading
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any

import ray
from ray.exceptions import GetTimeoutError, RayError, RayTaskError
from ray.util.scheduling_strategies import PlacementGroupSchedulingStrategy

from ..errors import MaclabError
from ..job_output import Lines
from .jobs import Request
from .outputs import bring, send_back
from .task import Place, Task

SILENT_SECONDS, DOUBT_SECONDS, START_SECONDS, TRANSFER_SECONDS = 60, 20, 180, 1800
COPY_SECONDS, COPY_SECONDS_FOR_RETRIES, KEPT_LINES = 30, 1, 200


class FalseStartError(MaclabError):
    """A Mac was lost or upgraded before the script began."""


@dataclass
class Member:
    actor: Any
    place: Place
    node_id: str
    label: str = ""
    offset: int = 0
    status: int | None = None
    is_lost: bool = False
    asked: tuple[Any, float] | None = None  # the poll that it has not answered yet, and since when
    lines: Lines = field(default_factory=Lines)
    last_lines: deque[str] = field(default_factory=lambda: deque(maxlen=KEPT_LINES))

    @property
    def runs(self) -> bool:
        return self.status is None and not self.is_lost


class Attempt:
    def __init__(self, request: Request, outputs: Path, log: Callable[[list[str]], None]) -> None:
        self._request, self._outputs, self._log = request, outputs, log
        self.members: list[Member] = []  # by rank
        self.failed: list[Member] = []  # by themselves, in the order in which that became known
        self._is_over = threading.Event()

    @property
    def lost(self) -> list[Member]:
        return [member for member in self.members if member.is_lost]

    def start(self, group: Any, name: str) -> None:
        """`name` begins those of the tasks' folders."""
        try:
            self._prepare(group, name)
            if self._outputs.exists():
                send_back(self._outputs, [partial(self._ask_for_outputs, member) for member in self.members])
            spec = {"worker": [member.place.address for member in self.members]}
            configs = (
                json.dumps({"cluster": spec, "task": {"type": "worker", "index": rank}})
                for rank in range(len(self.members))
            )
            ray.get(
                [one.actor.start.remote(config) for one, config in zip(self.members, configs)], timeout=START_SECONDS
            )
        except RayTaskError as error:
            raise MaclabError(f"A task could not be started: {error.cause}") from error
        except RayError as error:
            raise FalseStartError(f"A Mac was lost at the start: {str(error).splitlines()[0]}") from error

    def follow(self, is_stopped: threading.Event) -> None:
        """Until all have ended. They are stopped when one fails or is lost."""
        copier = threading.Thread(target=self._copy_now_and_then, daemon=True)
        copier.start()
        while any(one.runs for one in self.members) and not (self.failed or self.lost or is_stopped.is_set()):
            self._listen(SILENT_SECONDS)
        self._is_over.set()
        for member in (member for member in self.members if member.runs):
            member.actor.stop.remote()
        while any(member.runs for member in self.members):
            self._listen(DOUBT_SECONDS)  # a task fails when its peer has gone, and often before Ray knows of that
        copier.join()

    def bring_outputs(self) -> None:
        """Rank 0's."""
        bring(partial(self._ask_for_outputs, self.members[0]), self._outputs)

    def _prepare(self, group: Any, name: str) -> None:
        def actor_in(bundle: int) -> Any:
            strategy = PlacementGroupSchedulingStrategy(group, bundle)
            return (
                ray.remote(Task)
                .options(num_cpus=0, num_gpus=1, max_concurrency=3, scheduling_strategy=strategy)
                .remote()
            )

        actors = [actor_in(bundle) for bundle in range(self._request.job.gpus)]
        asked = [actor.prepare.remote(self._request, f"{name}-{bundle}") for bundle, actor in enumerate(actors)]
        places, nodes = (
            ray.get(asked, timeout=START_SECONDS),
            ray.util.placement_group_table(group)["bundles_to_node_id"],
        )
        members = [Member(actor, place, nodes[bundle]) for bundle, (actor, place) in enumerate(zip(actors, places))]
        self.members = sorted(members, key=lambda member: member.place.host)
        for rank, member in enumerate(self.members):
            member.label = f"worker-{rank} on {member.place.host}"
        stacks = {place.environment and place.environment.stack for place in places}
        if None in stacks or len(stacks) > 1:
            raise FalseStartError("A Mac's environment changed at the start.")

    def _listen(self, patience: int) -> None:
        running = [member for member in self.members if member.runs]
        for member in running:
            member.asked = member.asked or (member.actor.poll.remote(member.offset), time.monotonic())
        asked = [(member, *member.asked) for member in running if member.asked]
        ray.wait([answer for _, answer, _ in asked], timeout=0.5)
        ready, _ = ray.wait([answer for _, answer, _ in asked], num_returns=len(asked), timeout=0)
        for member, answer, since in asked:
            if answer in ready:
                self._take(member, answer)
            else:
                member.is_lost = time.monotonic() - since > patience

    def _take(self, member: Member, answer: Any) -> None:
        member.asked = None
        try:
            new = ray.get(answer)
        except RayError:
            member.is_lost = True
            return
        member.offset, member.status = member.offset + len(new.output), new.status
        lines = member.lines.add(new.output) + ([] if member.runs else member.lines.close())
        member.last_lines.extend(lines)
        self._log([f"[{member.label}] {line}" for line in lines])
        if member.status and not self._is_over.is_set():
            self.failed.append(member)

    def _copy_now_and_then(self) -> None:
        """It takes no more than a fifth of the time."""
        least = pause = float(COPY_SECONDS_FOR_RETRIES if self._request.retries else COPY_SECONDS)
        while not self._is_over.wait(pause):
            start = time.monotonic()
            with suppress(RayError, OSError, MaclabError):  # the last copy reports what is wrong
                self.bring_outputs()
            pause = max(least, 4 * (time.monotonic() - start))

    def _ask_for_outputs(self, member: Member, method: str, *arguments: object) -> Any:
        answer, deadline = member.actor.outputs.remote(method, *arguments), time.monotonic() + TRANSFER_SECONDS
        while time.monotonic() < deadline and not member.is_lost:
            with suppress(GetTimeoutError):
                return ray.get(answer, timeout=1)
        raise GetTimeoutError(f"{member.place.host} does not answer.")
