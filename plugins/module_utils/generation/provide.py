"""Bring a node to hold a generation for a recipe, without touching the current one."""

from __future__ import annotations

from ..documents import Json
from ..job import Job, change
from ..nvidia.ctimes import outdated_folders, record_ctimes
from ..prefix.claims import discard, our_generations, require_free
from ..prefix.layout import Generation, Prefix
from ..prefix.manifest import Manifest, differences, take_manifest
from ..prefix.marks import has_own_launcher
from ..prefix.ownership import owned
from ..prefix.store import stored_path
from ..records.files import HashedFile
from ..records.recipe import Recipe
from ..records.survey import Inputs
from .build import build
from .cures import apply_cures, cures_due
from .prune import note_built_from
from .receipt import Receipt, load_receipt
from .reuse import CannotReuseError, Reusable, reusable_in


def provide_generation(job: Job, recipe: Recipe, faults: list[str]) -> Json:
    prefix = job.prefix
    require_free(prefix, *prefix.links)
    messages: list[str] = []
    changes = []
    if found := _intact_generation(prefix, recipe.inputs):
        generation, receipt, files = found
        if not receipt.verification:
            number = generation.number
            messages.append(f"Generation {number} is from a run that failed or was cut short before the switch.")
        changes += _record_new_ctimes(job, generation, receipt, files)
    elif job.check_mode:
        return {"changed": True, "python": None}
    else:
        generation, receipt, messages = _build_new(job, recipe)
    due = cures_due(generation, receipt, faults)
    changes += [f"the cure for {fault}" for fault in due]
    if not job.check_mode:
        note_built_from(prefix, recipe)
        if recipe.bytecode:  # no later build reads it
            discard(prefix, stored_path(prefix.cache, recipe.bytecode).parent)
        if due:
            apply_cures(generation, receipt, due)
    result = {**_result(generation, receipt, changed=bool(changes) or not found), "messages": messages}
    if found and changes:
        result["diff"] = change("", "\n".join(changes))["diff"]
    return result


def _intact_generation(prefix: Prefix, inputs: Inputs) -> tuple[Generation, Receipt, Manifest] | None:
    """With its files as they are now, each of which was hashed."""
    current = prefix.linked("current")
    for generation in sorted(our_generations(prefix), key=lambda generation: generation != current):
        receipt = load_receipt(generation)
        if receipt and receipt.inputs == inputs:
            files = take_manifest(generation.path)
            if not differences(receipt.files, files):
                return generation, receipt, files
    return None


def _record_new_ctimes(job: Job, generation: Generation, receipt: Receipt, files: Manifest) -> list[str]:
    """After a `chown -R` or a restore, so that the next survey need not hash every file again."""
    nvidia = outdated_folders(job.prefix)
    folders = list(nvidia)
    if not job.check_mode:
        record_ctimes(job.prefix, nvidia)
    if files != receipt.files:
        folders.append(str(generation.path))
        if not job.check_mode:
            receipt.files = files
            receipt.save(generation)
    return [f"the new ctimes of the intact files in {folder}" for folder in folders]


def _build_new(job: Job, recipe: Recipe) -> tuple[Generation, Receipt, list[str]]:
    """A cached file is hashed only if it is going to be read."""
    prefix = job.prefix
    # Numbered first: another run may be verifying the one that goes, and must not switch to this in its place.
    new = prefix.next_generation()
    cached = [file for file in recipe.files if stored_path(prefix.cache, file).is_file()]
    job.require_files([file for file in recipe.files if file not in cached])
    reusable = _reusable(prefix, recipe, new)
    unread = [file for file in cached if reusable and not _is_read(file, recipe, reusable)]
    job.require_files([file for file in cached if file not in unread])
    messages = _remove_never_used(prefix)
    try:
        return (*build(prefix, recipe, new, reusable), messages)
    except CannotReuseError:
        job.require_files(unread)
        return (*build(prefix, recipe, new), messages)


def _is_read(file: HashedFile, recipe: Recipe, reusable: Reusable) -> bool:
    """Whether a build that copies what it can still needs this file."""
    if file == recipe.python:
        return not recipe.may_copy_python
    return file == recipe.uv_or_pip or file.sha256 not in reusable.wheels


def _reusable(prefix: Prefix, recipe: Recipe, new: Generation) -> Reusable | None:
    """For an upgrade, what the current generation has of the same wheels, if it is intact. A repair reuses nothing."""
    current = prefix.linked("current")
    receipt = load_receipt(current) if current else None
    if not current or not receipt or not receipt.verification or receipt.inputs == recipe.inputs:
        return None
    built_from = owned(prefix, "built_from").get(receipt.inputs.digest, [])
    python = next(iter(receipt.foundation), None)
    is_made_alike = (
        (receipt.inputs.interpreter, receipt.inputs.environment)
        == (recipe.inputs.interpreter, recipe.inputs.environment)
        and (not recipe.python or recipe.python.digest == python)
        and recipe.uv_or_pip.sha256 in built_from
        and has_own_launcher(current)  # so it was built under this very prefix, and not on Windows
        and len(new.path.name) == len(current.path.name)  # how a program names its Python depends on the path's length
    )
    wheels = [wheel for wheel in recipe.wheels if wheel.sha256 in built_from]
    if not is_made_alike or not wheels:
        return None
    files = take_manifest(current.path, receipt.files)
    if differences(receipt.files, files):
        return None
    return reusable_in(current, python, files, wheels, "uv" if recipe.installer else "pip")


def _remove_never_used(prefix: Prefix) -> list[str]:
    """Remove what killed and failed runs left. No job can be running on a generation that never was current."""
    newest_used = max((used.number for used in map(prefix.linked, ("current", "previous")) if used), default=0)
    messages = []
    for generation in our_generations(prefix):
        receipt = load_receipt(generation)
        unfinished = generation.number > newest_used and not generation.receipt.exists()
        if unfinished or (receipt and not receipt.verification):
            discard(prefix, generation.path)
        if unfinished:
            messages.append(f"Generation {generation.number} is from a run that was cut short, and is removed.")
    return messages


def _result(generation: Generation, receipt: Receipt, *, changed: bool) -> Json:
    return {
        "changed": changed,
        "generation": generation.number,
        "python": str(generation.launcher),
        "fingerprint": receipt.fingerprint,
        "cures": receipt.cures,
    }
