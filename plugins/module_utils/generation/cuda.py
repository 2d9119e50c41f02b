"""A generation's own links to its toolkit and cuDNN, so that no later upgrade changes what it loads."""

from __future__ import annotations

from pathlib import Path

from ..nvidia.libraries import libraries_of
from ..nvidia.toolkit import release_in
from ..prefix.layout import Generation

# The official wheels have no machine code for Pascal, and the default cache is too small for all that is compiled.
JIT_CACHE_BYTES = 2 << 30


def link_cuda(generation: Generation, toolkit: str, cudnn: str) -> list[str | None]:
    """Return what identifies the two."""
    # conda-forge's python has the run path ../lib, which dyld searches however the program was started.
    beside_python = [folder / "lib" for folder in (generation.base_python, generation.environment) if folder.exists()]
    libraries = libraries_of(Path(toolkit), Path(cudnn, "lib"))
    for folder in {folder.resolve() for folder in (generation.cuda_libraries, *beside_python)}:
        folder.mkdir(exist_ok=True)
        for name, target in libraries.items():
            (folder / name).symlink_to(target)
    (generation.site_packages / "_maclab_jit_cache.pth").write_text(
        f"import os; os.environ.setdefault('CUDA_CACHE_MAXSIZE', '{JIT_CACHE_BYTES}')\n"
    )
    return [release_in(Path(toolkit)), Path(cudnn).name]
