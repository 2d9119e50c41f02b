"""Plan all hosts of a run at once. A host or an environment that is refused drops out, and the others go on."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial
from pathlib import Path

from ansible.utils.display import Display

from ...module_utils.components.differences import differences_by_step
from ...module_utils.documents import Json
from ...module_utils.errors import MaclabError
from ...module_utils.prefix.layout import Prefix
from ...module_utils.prefix.store import stored_path
from ...module_utils.records.build import BuildDecision
from ...module_utils.records.cluster import ClusterSettings
from ...module_utils.records.plan import StackPlan
from ...module_utils.records.run import HostPlan, Inspection, LabPlan, WaitingMember
from ...module_utils.records.wanted import Found, Wanted
from ..plan.batches import divide
from ..plan.platforms import lacks
from ..plan.source_pins import read_source_pins
from ..plan.tables import Tables
from ..supply.lockfile import load_lock, lock_path
from ..supply.path_lengths import require_short_paths
from ..supply.stacks import Locked, lock_stack
from .absent_hosts import AbsentHosts, for_the_roster, require_a_late_enough_macos
from .failures import failure_of
from .host_planning import describe_build, fetch_files, lock_diff, plan_stack
from .queue_planning import QueuePlanner
from .shared_steps import DataPlanner, add_shared_steps
from .steps import OF_AN_ENVIRONMENT, OF_THE_DEFAULT, Situation, left_out, narrow_to_roles, steps_for
from .targets import Run, Target, targets_of

GOALS = ("provision", "lock", "build", "queue", "compare", "status")
ONLY_COMPARING = ("queue", "compare", "status")  # as far as TensorFlow goes


class LabPlanner:
    def __init__(self, run: Run, inspections: dict[str, Inspection]) -> None:
        self._run, self._updates_locks = run, run.goal == "lock"
        self.lab = LabPlan({name: HostPlan(failure=one.failure) for name, one in inspections.items()})
        self.changed = False  # whether the controller's files have
        self.lock_diffs: dict[str, Json] = {}
        self._decisions: dict[tuple[str, str], BuildDecision] = {}
        self._absent, self._data = AbsentHosts(run), DataPlanner()
        self._hosts: dict[str, Target] = {}
        for name, inspection in inspections.items():
            if found := self._found_in(name, inspection):
                self._hosts[name] = targets_of(name, inspection, found, run)
                self.lab.plans[name] = self._hosts[name].plan
        self._queue = QueuePlanner(run, self._hosts, self._note_lock)

    def plan(self) -> LabPlan:
        """Each stage ends for all hosts before the next, as the cluster and a build depend on them all."""
        stages: list[tuple[str, Callable[[Target], None], Callable[[], list[Target]]]] = [
            ("roster", self._record, self._contacted),
            ("source", self._find_source, self._planned),
            ("plan", self._choose_stack, self._planned),
            ("member", self._record_member, self._contacted),
            ("cluster_plan", self._find_cluster, self._contacted),
            ("roster", self._retire, self._contacted),
            ("build_plan", self._find_build, self._planned),
            ("lock", self._lock, self._planned),
            ("queue", self._queue.record, self._planned),
            ("queue", self._queue.lock, self._planned),
            ("queue", self._queue.order, self._planned),
            ("steps", self._choose_steps, self._planned),
            ("fetch", self._fetch, self._planned),
            ("queue", self._queue.fetch, self._planned),
            ("steps", self._add_shared_steps, lambda: list(self._hosts.values())),
            ("batches", self._find_batch, self._batched),
        ]
        for stage, work, targets in stages:
            for host in targets():
                try:
                    work(host)
                except (MaclabError, OSError) as error:
                    host.plan.failure = failure_of(error, host.name, stage)
                    host.plan.steps, host.plan.predicted = [], []
        self.changed |= self._queue.changed
        return self.lab

    def _found_in(self, name: str, inspection: Inspection) -> Found | None:
        if inspection.host and inspection.node and not inspection.failure:
            return Found(inspection.host, inspection.node)
        try:
            return self._absent.assume(name, inspection) if self._updates_locks else None
        except (MaclabError, OSError) as error:
            self.lab.plans[name].failure = failure_of(error, name, "roster")
            return None

    def _planned(self) -> list[Target]:
        return [one for host in self._hosts.values() for one in (host, *host.named) if not one.plan.failure]

    def _contacted(self) -> list[Target]:
        return [one for one in self._planned() if one.is_default and not one.found.host.is_assumed]

    def _batched(self) -> list[Target]:
        upgrades = {"tensorflow_gpu", "environments"} if self._run.goal == "provision" else set()
        return [one for one in self._hosts.values() if one.settings.batch_size and upgrades & {*one.plan.steps}]

    def _record(self, host: Target) -> None:
        tables = Tables(host.settings.pins["tables"])
        recorded = host.files.record_host(host.found.survey, tables, **for_the_roster(host))
        self.changed |= recorded.get("changed", False)

    def _retire(self, host: Target) -> None:
        self.changed |= self._absent.retire(host)

    def _find_source(self, host: Target) -> None:
        given = host.settings.pins["source"]
        if given["ref"] is not None or given["patches"]:
            found = host.files.find_source(read_source_pins(given), update=self._updates_locks)
            self.changed |= found.get("changed", False)
            host.plan.found_pins = {"source_found": found}

    def _choose_stack(self, host: Target) -> None:
        if host.settings.problem:
            raise MaclabError(host.settings.problem)
        given = host.given_pins()
        if self._updates_locks:
            given["install_driver"] = True  # a lock is the same once it has one
        subject = "this environment" if host.named or not host.is_default else ""
        host.pins, plan = plan_stack(
            host.name, host.found.host, host.found.survey, given, shell=host.settings.shell, environment=subject
        )
        _refuse_a_driver_that_would_move(self._hosts[host.name], host, plan)
        host.plan.stack_plan = plan
        host.plan.check_loading, host.plan.verify_timeout = host.settings.check_loading, host.settings.verify_timeout
        host.plan.nvidia_versions = {"cuda": plan.stack.cuda, "cudnn": plan.stack.cudnn}

    def _record_member(self, host: Target) -> None:
        _warn_of_its_own_firewall(host)
        if settings := host.settings.cluster:
            _refuse_services(host, settings)
            recorded = host.files.record_member(
                settings, host.found.survey, host.stack_plan.stack.tensorflow, host.found.host.reached_at
            )
            self.changed |= recorded["changed"]
            self._absent.follow_a_new_name(host)
            host.plan.cluster = host.settings.lock_dir

    def _find_cluster(self, host: Target) -> None:
        if not (key := host.plan.cluster):
            return
        if key not in self.lab.clusters:
            from ..cluster.lay_out import lay_out  # only a cluster needs it

            members = [one.name for one in self._hosts.values() if one.plan.cluster == key]
            members += self._waiting_in(key)
            groups = self._absent.groups_of_the_cluster(host)
            cluster = self.lab.clusters[key] = lay_out(host.files.roster, groups, members, self._run.hostvars)
            self.changed |= cluster.changed
            if cluster.changed:
                host.plan.waiting_members = [self._waiting_member(name, host) for name in self._waiting_in(key)]
            for warning in cluster.warnings:
                Display().warning(warning)
        host.plan.tasks = [task.name for task in self.lab.clusters[key].tasks if task.host == host.name]

    def _waiting_in(self, lock_dir: str) -> list[str]:
        return [name for name, one in self._run.waiting.items() if one.settings and one.settings.lock_dir == lock_dir]

    def _waiting_member(self, name: str, peer: Target) -> WaitingMember:
        from ..cluster.lay_out import order_for  # only a cluster needs it

        found, cluster = self._run.waiting[name], self.lab.clusters[peer.plan.cluster]
        assert found.host
        assert found.settings
        assert found.settings.cluster
        order = order_for(name, cluster, peer.stack_plan.stack.tensorflow, found.settings.cluster)
        return WaitingMember(name, found.host, order)

    def _find_build(self, host: Target) -> None:
        plan, files = host.stack_plan, host.files
        if not plan.recipe or self._run.goal in ONLY_COMPARING:
            return
        key = (plan.name, host.settings.lock_dir)
        if key not in self._decisions:
            self._decisions[key] = self._decide_build(host)
        decision = host.plan.build = self._decisions[key]
        if not decision.builder:
            host.plan.wheel = str(files.supplier.sources.cache.path_of(decision.build))
        elif self._updates_locks and decision.builder == host.name:
            files.supplier.say(f"This stack is locked once gpu_mac.yml has had {describe_build(plan, decision)}")

    def _decide_build(self, host: Target) -> BuildDecision:
        # Only a source build needs these.
        from ..build.decide import BuildRequest
        from ..build.members import offer_of
        from ..build.wheels import BuiltWheels

        files, building = (
            host.files,
            (one for one in self._planned() if one.stack_plan.recipe and one.plan.environment == host.plan.environment),
        )
        request = BuildRequest(
            files.supplier,
            host.name,
            host.stack_plan,
            host.given_pins(),
            files.lock_dir,
            {one.name: offer_of(one.stack_plan, one.found.survey, one.pins) for one in building},
            list(self._run.groups["all"]),
            self._run.hostvars,
        )
        decision = request.decide(host.settings.builder, update=self._updates_locks, save=files.save)
        if decision.holder:
            holder = self._hosts[decision.holder]
            assert holder.connection
            holder.files.supplier.say(f"Fetching {decision.build.file}, which the cache lacks")
            stored = stored_path(Prefix(Path(holder.found.host.prefix)).cache, decision.build)
            copy = partial(self._run.copy_from, holder.name, holder.connection, stored)
            BuiltWheels(files.supplier.sources.cache).add(decision.build, copy)
        return decision

    def _lock(self, host: Target) -> None:
        files, plan = host.files, host.stack_plan
        path = lock_path(files.lock_dir, plan.stack)
        if self._run.goal in ONLY_COMPARING:
            host.lock = load_lock(path) if path.exists() else None
        elif self._run.goal != "build" and not host.builder:  # without its wheel, a stack cannot be locked
            locked = lock_stack(
                files.supplier,
                plan,
                host.pins,
                files.lock_dir,
                update=self._updates_locks,
                save=files.save,
                check_loading=host.settings.check_loading and (host.settings.lock_fetch or not self._updates_locks),
                oldest_host=self._absent.oldest_macos(host, self._planned)
                if self._updates_locks or not path.exists()
                else None,
                build=host.plan.build.build if host.plan.build else None,
            )
            host.lock, path = locked.lock, locked.path
            files.announce_upgrade(host.found.survey, locked.lock)
            self._note_lock(locked)
        host.plan.lock, host.plan.python = str(path), host.lock.versions.get("python") if host.lock else None

    def _note_lock(self, locked: Locked) -> None:
        if locked.lock != locked.before:
            self.changed, self.lock_diffs[locked.lock.stack.name] = True, lock_diff(locked)

    def _choose_steps(self, host: Target) -> None:
        require_a_late_enough_macos(host)
        if self._run.goal in ("lock", "build"):
            return
        plan, is_provisioning = host.plan, self._run.goal == "provision"
        audited = host.files.audit_note.read() if is_provisioning else []
        lock = host.lock.digest if host.lock else None
        wanted = Wanted(host.stack_plan, lock, host.settings.shell, self._order_digest(host), host.ray)
        own = OF_THE_DEFAULT if host.is_default else OF_AN_ENVIRONMENT
        differences = {step: found for step, found in differences_by_step(wanted, host.found).items() if step in own}
        situation = Situation(
            host.settings,
            wanted,
            host.found,
            differences,
            is_builder=host.builder == host.name,
            was_audited=bool(audited),
            completes_the_cluster=bool(plan.waiting_members),
        )
        steps = self._without_a_cluster_that_must_wait(host, [step for step in steps_for(situation) if step in own])
        plan.differences = list(dict.fromkeys(one for listed in differences.values() for one in listed))
        plan.steps, plan.was_audited = narrow_to_roles(steps, situation.due, self._run.roles), bool(audited)
        plan.left_out += left_out(situation, steps, plan.steps)
        if not is_provisioning:
            return
        if situation.needs_a_new_generation and not situation.is_builder:  # whose cache is about to gain its wheel
            plan.cached = host.found.survey.cached
        plan.imports_may_fail, plan.rehash = situation.was_ready_without_imports, situation.is_distrusted
        host.files.announce_drift(host.found.survey, audited if host.is_default else [])
        # Steps that stand on a generation that is not there could say no more than the plan does.
        if self._run.check_mode and situation.needs_a_new_generation and "tensorflow_gpu" in plan.steps:
            if "tensorflow_cluster" in plan.steps:
                self._order_digest(host, may_be_unknown=False)
            plan.predicted, plan.steps = plan.steps, [step for step in plan.steps if step == "homebrew"]
        elif self._run.check_mode and situation.needs_a_new_ray and "ray_cluster" in plan.steps:
            plan.predicted, plan.steps = ["ray_cluster"], [step for step in plan.steps if step != "ray_cluster"]

    def _order_digest(self, host: Target, *, may_be_unknown: bool = True) -> str | None:
        """While a member is unknown, the others still get their TensorFlow, and fail only at the cluster's step."""
        if not host.plan.cluster or not host.settings.cluster:
            return None
        from ..cluster.lay_out import order_for  # only a cluster needs it

        cluster = self.lab.clusters[host.plan.cluster]
        if cluster.unsurveyed and may_be_unknown:
            return "unknown"
        return str(order_for(host.name, cluster, host.stack_plan.stack.tensorflow, host.settings.cluster)["digest"])

    def _without_a_cluster_that_must_wait(self, host: Target, steps: list[str]) -> list[str]:
        """To fail now would end a play with `serial` before it has met the other members."""
        unknown = self.lab.clusters[host.plan.cluster].unsurveyed if host.plan.cluster else []
        if not unknown or not set(unknown) <= set(self._run.still_to_come):
            return steps
        Display().warning(
            f"{host.name} joins the cluster when all members are known: later in this play or, under the free "
            "strategy, in the next run."
        )
        host.plan.left_out.append("tensorflow_cluster")
        return [step for step in steps if step != "tensorflow_cluster"]

    def _fetch(self, host: Target) -> None:
        """Before any node is changed."""
        steps = {*host.plan.steps, *host.plan.predicted}
        wants_files = {
            "provision": not steps.isdisjoint(("tensorflow_gpu", "bazel_build")),
            "lock": bool(host.lock) and host.settings.lock_fetch,
            "build": host.builder == host.name,
        }
        if wants_files.get(self._run.goal):
            options = {"download": not self._run.check_mode, "check_loading": host.settings.check_loading}
            fetch_files(host.files.supplier, host.lock, host.stack_plan, host.pins, **options)
            if host.lock:
                home = Prefix(Path(host.found.host.prefix), host.plan.environment or None)
                require_short_paths(host.files.supplier.sources.cache, host.lock, home)

    def _add_shared_steps(self, host: Target) -> None:
        if self._run.goal not in ("lock", "build"):
            add_shared_steps(host, self._data)
        self.lab.environments = sorted(
            {*self.lab.environments, *(one.plan.environment for one in host.named if one.plan.steps)}
        )

    def _find_batch(self, host: Target) -> None:
        if not self.lab.batches:
            batched = sorted(self._batched(), key=_who_goes_first)
            self.lab.batches = divide({one.name: _stacks_of(one) for one in batched}, str(host.settings.batch_size))
            listed = (f"Batch {number}: {', '.join(names)}" for number, names in enumerate(self.lab.batches, start=1))
            Display().display("\n".join(listed))
        host.plan.batch = next(number for number, names in enumerate(self.lab.batches, start=1) if host.name in names)


def _refuse_a_driver_that_would_move(default: Target, named: Target, plan: StackPlan) -> None:
    """Off macOS, a TensorFlow that is not pinned follows the driver."""
    own = None if named.is_default else default.plan.stack_plan
    if not own or not own.stack.cuda_from or own.driver_work or not plan.driver_work:
        return
    if not (default.pins.versions.get("tensorflow") or default.pins.packages.pins):
        raise MaclabError(
            "It needs a later driver, with which the host's own TensorFlow would be another at the next run.",
            f'Pin that first: tensorflow_gpu_version: "{own.stack.tensorflow}"',
        )


def _refuse_services(host: Target, settings: ClusterSettings) -> None:
    if not lacks(host.found.host.platform, "services"):
        return
    if settings.servers:
        raise MaclabError(
            "A standing server runs as a service under an account without rights, and Windows nodes get neither.",
            "Set tensorflow_cluster_servers: false and use run.yml, or take this host out of the cluster's groups.",
        )
    if settings.keep_awake:
        Display().warning(
            f"{host.name}: Windows is kept awake only while a job runs. Switch its sleep off in Settings."
        )


def _warn_of_its_own_firewall(host: Target) -> None:
    """At every run, as it may have been switched on since the last."""
    network = host.settings.cluster or (host.settings.ray.network if host.settings.ray else None)
    if network and not network.application_firewall and (firewall := host.found.survey.own_firewall):
        Display().warning(
            f"{host.name}: {firewall} is on, and keeps the other members out. To open the cluster's ports to them, set "
            "tensorflow_cluster_application_firewall: true."
        )


def _who_goes_first(host: Target) -> tuple[bool, bool]:
    """The hosts of a stack need their builder's wheel, and the queue's workers their head's token."""
    is_head = bool(host.settings.ray and host.settings.ray.head == host.name)
    return all(part.builder != host.name for part in (host, *host.named)), not is_head


def _stacks_of(host: Target) -> str:
    return " ".join(one.plan.stack_plan.name for one in (host, *host.named) if one.plan.stack_plan)
