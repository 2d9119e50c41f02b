"""Which TensorFlow a host's cards, driver and processor allow, and what it then lacks."""

from __future__ import annotations

from ....module_utils.records.host import Host
from ....module_utils.records.stack import Stack
from ....module_utils.records.survey import Gpu, Survey
from ..driver_trouble import card_notes, device_problems, driver_waiting_for
from ..drivers import Driver, Drivers
from ..library_files import library_files
from ..nvidia_gpus import multiprocessors
from ..pins import Pins
from ..platforms import gpu_name
from ..tables import Candidate, series
from ..windows_drivers import drivers_for
from .base import BackendPlan

LOWEST_LISTED, FIRST_WITH_AVX = (3, 5), (1, 6)  # TensorFlow lists such a card even if it has no code for it
DISK_MB = {"wheels": 6000, "conda": 3000, "files": 3000}  # for the libraries, and for the files that they come in


def first_that_works(rows: list[Candidate], survey: Survey, pins: Pins) -> Candidate | None:
    """A driver that is there is kept if it can be. Only as a last resort must the operator find NVIDIA's files."""
    drivers = drivers_for(pins.tables, survey, pins.ignored_gpus)
    for needs_files in (False, True):
        for driver in drivers.choices():
            for row in (row for row in rows if (row.cuda_from == "files") == needs_files):
                if driver.branch >= drivers.oldest_for(row.cuda) and not _obstacles(row, driver, drivers, pins):
                    return row
    return None


def plan_locked_cuda(host: Host, survey: Survey, pins: Pins, stack: Stack, row: Candidate) -> BackendPlan:
    drivers = drivers_for(pins.tables, survey, pins.ignored_gpus)
    plan = BackendPlan(libraries=[file for _, file in library_files(pins.tables, stack)])
    plan.warnings += card_notes(survey)
    if not survey.current or survey.current.inputs.stack != stack.name:
        plan.disk_mb = DISK_MB[str(stack.cuda_from)]
    for fault in pins.tables.rules_for("cuda_faults", stack.tensorflow):
        plan.reasons.append(f"TensorFlow {stack.tensorflow} cannot use a GPU. {fault['why']} Take {row.tensorflow}.")
    if stack.own_interpreter and stack.cuda_from != "wheels":
        plan.reasons.append(f"Only the lock's Python finds CUDA {stack.cuda}. Unset tensorflow_gpu_interpreter.")
    gets_a_driver = drivers.found.library or (pins.install_driver and drivers.cards)
    if row.links_the_driver and pins.verify_device == "cpu" and not gets_a_driver and not host.is_assumed:
        plan.reasons.append(f"Without NVIDIA's driver, this TensorFlow {stack.tensorflow} cannot even be imported.")
    if not drivers.cards:
        if pins.verify_device != "cpu" and any(gpu.vendor == "nvidia" for gpu in survey.gpus):
            plan.reasons.append("Each NVIDIA GPU is in nvidia_driver_ignored_gpus, or is kept for a virtual machine.")
        return plan
    rows, driver = pins.tables.candidates(stack.backend, stack.platform), drivers.for_cuda(stack.cuda)
    if not any(_has_code(one, gpu) for one in rows for gpu in drivers.cards):
        plan.reasons += [*(_no_code("TensorFlow", gpu) for gpu in drivers.cards), *plan.warnings]
        return plan
    if obstacles := _obstacles(row, driver, drivers, pins) if driver else drivers.why_none(stack.cuda):
        other = first_that_works(rows, survey, pins)
        way_out = (
            f'Set tensorflow_gpu_version: "{other.tensorflow}", and unset any pin of Python, CUDA and cuDNN.'
            if other
            else ""
        )
        plan.reasons += [*obstacles, way_out, *plan.warnings]
    elif driver:
        _plan_gpus(plan, row, driver, drivers, pins)
        if not host.is_assumed:
            _plan_driver(plan, host, survey, pins, driver, drivers)
    return plan


def _plan_gpus(plan: BackendPlan, row: Candidate, driver: Driver, drivers: Drivers, pins: Pins) -> None:
    computing = [gpu for gpu in _listed(row, driver, pins) if gpu in drivers.cards]
    plan.gpu = max(computing, key=lambda gpu: series(gpu.compute_capability or "0"))
    plan.cuda_devices = [number for number, gpu in enumerate(driver.drives) if gpu in computing]
    for gpu in drivers.cards:
        if gpu not in driver.drives:
            plan.warnings.append(f"Driver {driver.branch} is kept, and does not serve {gpu_name(gpu)}.")
        elif gpu not in computing:
            plan.warnings.append(f"TensorFlow {row.tensorflow} does not compute on {gpu_name(gpu)}.")
        elif gpu.compute_capability in row.ptx:
            plan.warnings.append(f"The kernels for {gpu_name(gpu)} are compiled at each user's first start, slowly.")
        elif not gpu.compute_capability:
            plan.warnings.append(f"The compute capability of {gpu_name(gpu)} is unknown until its driver runs.")


def _plan_driver(plan: BackendPlan, host: Host, survey: Survey, pins: Pins, driver: Driver, drivers: Drivers) -> None:
    found = drivers.found
    if not driver.install:
        plan.waiting_for, plan.driver_work = driver_waiting_for(survey, found), list(found.drift)
        if found.lacks_uvm_service and pins.install_driver and host.as_root:
            plan.driver_work.append("nothing makes /dev/nvidia-uvm at its start")
    elif not pins.install_driver:
        (plan.warnings if pins.verify_device == "cpu" else plan.reasons).append(
            " ".join([*drivers.ask_for_permission(driver), *device_problems(survey)])
        )
    elif not host.as_root:
        plan.reasons.append("A driver needs root, and root runs nothing from a user's prefix. Unset maclab_prefix.")
    else:
        plan.driver_work = [f"it lacks NVIDIA's driver {driver.branch}"]
        plan.lacking = [driver.file] if driver.file else []
        plan.warnings += drivers.warnings_before(driver)


def _obstacles(row: Candidate, driver: Driver, drivers: Drivers, pins: Pins) -> list[str]:
    name, listed = f"TensorFlow {row.tensorflow}", _listed(row, driver, pins)
    unserved = [gpu for gpu in listed if not _has_code(row, gpu)]
    if not any(gpu in drivers.cards for gpu in listed):
        unserved = [gpu for gpu in drivers.cards if gpu in driver.drives]
    obstacles = [_no_code(name, gpu) for gpu in unserved]
    if unserved and (others := [gpu for gpu in drivers.cards if gpu not in unserved]):
        obstacles.append(f"To compute on {gpu_name(others[0])} alone, {drivers.TO_DO_WITHOUT_A_CARD}.")
    if drivers.found.lacks_avx and series(row.tensorflow) >= FIRST_WITH_AVX:
        obstacles.append(f"{name} needs AVX, which this processor lacks.")
    return obstacles


def _listed(row: Candidate, driver: Driver, pins: Pins) -> list[Gpu]:
    """The cards that TensorFlow would list. It ignores a small one beside a larger one."""
    lowest = min(LOWEST_LISTED, *map(series, row.code))
    recent = [gpu for gpu in driver.drives if not gpu.compute_capability or series(gpu.compute_capability) >= lowest]
    largest = max((multiprocessors(pins.tables, gpu) for gpu in driver.drives), default=0)
    return [gpu for gpu in recent if multiprocessors(pins.tables, gpu) == largest]


def _has_code(row: Candidate, gpu: Gpu) -> bool:
    if not gpu.compute_capability or gpu.compute_capability in row.ptx:
        return True
    own = series(gpu.compute_capability)
    return any(code[0] == own[0] and code <= own for code in map(series, row.code))


def _no_code(subject: str, gpu: Gpu) -> str:
    return f"{subject} has no code for {gpu_name(gpu)}, of compute capability {gpu.compute_capability}."
