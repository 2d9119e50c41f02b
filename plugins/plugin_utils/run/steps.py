"""From a node's differences to the steps of roles/tensorflow_gpu/tasks/apply.yml. A pure function."""

from __future__ import annotations

from collections.abc import Collection
from dataclasses import dataclass

from ...module_utils.components.tensorflow import OLDER_CHECKS
from ...module_utils.errors import MaclabError
from ...module_utils.records.settings import Settings
from ...module_utils.records.wanted import Difference, Found, Wanted
from ..plan.platforms import lacks

LIBRARIES = ("cuda_toolkit", "cudnn")
NVIDIA = ("nvidia_driver", *LIBRARIES)
SHARED = ("datasets", "old_environments", "environments")  # these do not stand on the default environment
ORDER = (
    "runtime",
    *SHARED,
    *NVIDIA,
    "bazel_build",
    "tensorflow_gpu",
    "dyld_env",
    "user_tools",
    "tensorflow_cluster",
    "homebrew",
    "ray_cluster",
    "prune",
)
OF_THE_DEFAULT = tuple(step for step in ORDER if step not in SHARED)
OF_AN_ENVIRONMENT = (*NVIDIA, "bazel_build", "tensorflow_gpu", "user_tools")
ROLE_OF = dict.fromkeys(("datasets", "old_environments", "user_tools", "prune"), "tensorflow_gpu")
# What must be as wanted before a step can work.
NEEDS = {
    "bazel_build": NVIDIA,
    "tensorflow_gpu": (*NVIDIA, "bazel_build"),
    "dyld_env": (*NVIDIA, "tensorflow_gpu"),
    "tensorflow_cluster": ("tensorflow_gpu",),
}


@dataclass(frozen=True)
class Situation:
    settings: Settings
    wanted: Wanted
    found: Found
    differences: dict[str, list[Difference]]
    is_builder: bool = False
    was_audited: bool = False  # the last audit found drift, which a survey may not see
    completes_the_cluster: bool = False  # for members that a play with `serial` has passed

    @property
    def due(self) -> set[str]:
        """The steps that are known to have work."""
        due = set(self.differences)
        if "cuda_toolkit" in due:
            due.add("cudnn")
        if self.is_builder:
            due.add("bazel_build")
        return due

    @property
    def is_distrusted(self) -> bool:
        return self.settings.full_pass or self.was_audited or "receipts" in self.found.survey.drift

    @property
    def was_ready_without_imports(self) -> bool:
        current = self.found.survey.current
        verification = current.verification if current and current.inputs.lock == self.wanted.lock else None
        return bool(verification and not verification.has_imported)

    @property
    def needs_a_new_generation(self) -> bool:
        topics = {difference.topic for difference in self.differences.get("tensorflow_gpu", [])}
        return not topics.isdisjoint(("stack", "packages", "files"))

    @property
    def may_leave_spares(self) -> bool:
        """A first install leaves none but NVIDIA's installers. An upgrade keeps what it replaces, to roll back to."""
        survey = self.found.survey
        is_first_upgrade = survey.current and survey.current.inputs.lock != self.wanted.lock and not survey.has_spares
        return self.wanted.plan.stack.has_global_cuda or (self.found.host.is_enrolled and not is_first_upgrade)

    @property
    def needs_a_new_ray(self) -> bool:
        wanted, held = self.wanted.ray, self.found.survey.ray
        return bool(wanted and wanted.order and wanted.lock != (held and held.lock))


def steps_for(situation: Situation) -> list[str]:
    settings, plan, found = situation.settings, situation.wanted.plan, situation.found
    steps = situation.due
    is_distrusted = situation.is_distrusted
    if is_distrusted or not steps.isdisjoint((*NVIDIA, "bazel_build")):
        steps.add("tensorflow_gpu")
    if "tensorflow_gpu" in steps:
        if plan.stack.has_global_cuda:
            steps.update(NVIDIA)
        # What follows names the generation, or its CUDA.
        if is_distrusted or plan.stack.has_global_cuda:
            steps.add("dyld_env")
        if is_distrusted or plan.jupyter or OLDER_CHECKS in situation.differences.get("tensorflow_gpu", []):
            steps.add("user_tools")
        if (member := settings.cluster) and (is_distrusted or member.servers or member.application_firewall):
            steps.add("tensorflow_cluster")
        if settings.prune and situation.may_leave_spares:
            steps.add("prune")
    if is_distrusted and situation.wanted.ray and situation.wanted.ray.order:
        steps.add("ray_cluster")
    if situation.completes_the_cluster:
        steps.add("tensorflow_cluster")
    if settings.wants_homebrew and not lacks(found.host.platform, "homebrew"):
        steps.add("homebrew")  # only brew knows what it has
    return [step for step in ORDER if step in steps]


def left_out(situation: Situation, steps: list[str], chosen: list[str]) -> list[str]:
    """Those of the steps without which the node is not as wanted."""
    needed = situation.due
    if situation.was_audited:  # any step may be the one that mends what the audit found
        needed.update(steps)
    if situation.needs_a_new_generation:
        needed.add("tensorflow_cluster")
    return [step for step in steps if step in needed and step not in (*chosen, "runtime", "prune")]


def narrow_to_roles(steps: list[str], due: Collection[str], roles: Collection[str]) -> list[str]:
    """The steps of the roles that the tags have chosen."""
    chosen = [step for step in steps if ROLE_OF.get(step, step) in roles]
    for step in chosen:
        if missing := [need for need in NEEDS.get(step, ()) if need in due and need not in chosen]:
            raise MaclabError(
                f"{step} needs {', '.join(missing)} first, and the tags leave that out.",
                f"Run with --tags {','.join([*missing, step])}, or with no tags.",
            )
    # Where both are there, they only name their folders, and one without the other is no use.
    if "cudnn" not in due and not set(LIBRARIES) <= set(chosen):
        chosen = [step for step in chosen if step not in LIBRARIES]
    needs_python = bool(chosen) or "tensorflow_gpu" in roles
    return ["runtime", *chosen] if "runtime" in steps and needs_python else chosen
