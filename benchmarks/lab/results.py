"""What was measured: a line for each result, and a JSON file of case to contender to seconds."""

from dataclasses import astuple, dataclass, field
from pathlib import Path
from statistics import median

from ansible_collections.maclab.tensorflow.plugins.module_utils.documents import write_document

from .contenders import Measured


@dataclass(frozen=True)
class Results:
    path: Path
    seconds: dict[str, dict[str, float]] = field(default_factory=dict)

    def add(self, case: str, contender: str, runs: list[Measured]) -> None:
        """The file is written each time, so a benchmark that is cut short leaves what it had."""
        of_case = self.seconds.setdefault(case, {})
        self.show(f"{case}, {contender}", runs, of_case.get("ours"))
        of_case[contender] = round(median(run.seconds for run in runs), 2)
        write_document(self.path, self.seconds)

    def show(self, label: str, runs: list[Measured], our_seconds: float | None = None) -> None:
        middle = Measured(*map(median, zip(*map(astuple, runs), strict=True)))
        ratio = f", {middle.seconds / our_seconds:.2f} x ours" if our_seconds else ""
        seconds = sorted(run.seconds for run in runs)
        spread = f" ({seconds[0]:.1f} to {seconds[-1]:.1f})" if len(runs) > 1 else ""
        print(
            f"{label}: {middle.seconds:.1f} s{spread}{ratio}; to a host: {middle.megabytes_a_host:.2f} MB; "
            f"from the index: {middle.index_megabytes:.1f} MB; "
            f"largest process: {middle.largest_process_megabytes:.0f} MB",
            flush=True,
        )
