"""What a node is and holds, as survey/node.py finds it. A default stands for a key that an earlier release lacked."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from ..documents import digest_of
from ..gpu.model import Gpu as Gpu
from .codec import to_json
from .ray import HeldRay

# As compilers name them, and as sysctl does.
CPU_FLAGS = {"sse4.1": "sse4_1", "sse4.2": "sse4_2", "avx": "avx1_0", "avx2": "avx2_0", "fma": "fma"}


@dataclass(frozen=True)
class CudaFolders:
    toolkit: str
    cudnn: str


@dataclass(frozen=True)
class Inputs:
    """What a generation is built from."""

    stack: str  # its name
    lock: str  # its digest
    interpreter: str | None = None
    environment: str = "prefix"
    cuda: CudaFolders | None = None

    @property
    def digest(self) -> str:
        return digest_of(to_json(self))


@dataclass(frozen=True)
class Conditions:
    """What a verification holds for. A receipt may have recorded none of them, and then `device` is empty."""

    device: str = ""
    accepted_faults: list[str] = field(default_factory=list)
    checks: str | None = None  # a digest of the checks and the cures
    os: list[str | None] = field(default_factory=list)  # its version and its build
    gpus: list[str] = field(default_factory=list)
    imports: list[str] = field(default_factory=list)  # the packages that were asked for by name
    check_script: str | None = None  # its digest
    cuda_devices: list[int] = field(default_factory=list)  # on Linux, CUDA's numbers for those that compute, by bus


@dataclass(frozen=True)
class Verification:
    conditions: Conditions | None = None  # None after a later verification has failed
    accepted_faults: list[str] = field(default_factory=list)
    gflops: float | None = None
    versions: dict[str, str] = field(default_factory=dict)
    has_imported: bool = False  # whether the lab's packages have ever passed the import check in it


@dataclass(frozen=True)
class Current:
    """The current generation."""

    generation: int
    inputs: Inputs
    package_count: int = 0
    cures: list[str] = field(default_factory=list)
    verification: Verification | None = None
    drift: list[str] = field(default_factory=list)
    fingerprint: str | None = None  # None if it has drifted
    outdated_ctimes: bool = False  # intact files had to be hashed; providing the generation records their new ctimes


@dataclass(frozen=True)
class Environment:
    """Those fields of a Survey of which each environment has its own."""

    current: Current | None = None
    user_tools: dict[str, bool] | None = None
    taken: dict[str, list[str]] = field(default_factory=dict)
    drift: dict[str, list[str]] = field(default_factory=dict)


@dataclass(frozen=True)
class HeldDataset:
    digest: str | None  # of its listing, or None until its first transfer has ended
    drift: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Interpreter:
    """The node's own Python that the operator named. With a `problem`, nothing else is known of it."""

    version: str = ""
    machine: str = ""
    user_writable: bool = False
    problem: str | None = None


@dataclass(frozen=True)
class Address:
    interface: str
    address: str
    subnet: str | None = None
    is_source: bool = False  # whether the host's calls to the subnet carry it


@dataclass(frozen=True)
class Builds:
    last: str | None = None  # the key of the build that was last started here
    wheels: list[str] = field(default_factory=list)  # the SHA-256 of each TensorFlow in the node's cache


@dataclass(frozen=True)
class WebDriver:
    version: str = ""
    required_os: str = ""
    matches: bool = False  # whether it loads on this build of macOS
    enabled: bool = True


@dataclass(frozen=True)
class Daemon:
    state: str | None = None
    pid: int | None = None
    last_exit_code: int | None = None


@dataclass(frozen=True)
class LoadedKexts:
    cuda: bool = False
    web_driver: bool = False


@dataclass(frozen=True)
class Sip:
    """System Integrity Protection: its headline, and whether each protection is on."""

    status: str = "unknown"
    kext_signing: bool = True
    filesystem: bool = True
    debugging: bool = True
    dtrace: bool = True
    nvram: bool = True


@dataclass(frozen=True)
class StoredCudnn:
    path: str
    version: str
    sha256: str  # of its archive


@dataclass(frozen=True)
class DeveloperTools:
    clang: str | None = None
    xcode: str | None = None


@dataclass(frozen=True)
class Nvidia:
    web_driver: WebDriver | None = None
    cuda_driver: str | None = None
    cuda_daemon: Daemon = field(default_factory=Daemon)
    loaded: LoadedKexts = field(default_factory=LoadedKexts)
    egpu: str = "absent"
    egpu_patched: bool = False
    thunderbolt_notes: list[str] = field(default_factory=list)
    sip: Sip = field(default_factory=Sip)
    filevault: bool = False
    reboot_due: bool = False
    toolkits: dict[str, str] = field(default_factory=dict)  # the folder of each intact release
    cudnn: list[StoredCudnn] = field(default_factory=list)
    developer_tools: DeveloperTools | None = None
    taken: dict[str, list[str]] = field(default_factory=dict)  # other people's files, by what would need the place


@dataclass(frozen=True)
class KernelDriver:
    """NVIDIA's driver on Linux or Windows, and what may be in its way."""

    distribution: str = ""  # such as "debian 12"
    kernel: str = ""
    library: str | None = None  # the version of libcuda.so.1 or nvcuda.dll
    module: str | None = None  # the version that is loaded
    lacks_module: bool = False  # whether only the libraries are installed
    has_uvm: bool = True
    lacks_uvm_service: bool = False  # ours, where it could have one
    secure_boot: bool = False
    lacks_address_space: bool = False
    lacks_avx: bool = False
    reboot_due: bool = False
    enclosures: list[str] = field(default_factory=list)  # that wait to be authorised
    drift: list[str] = field(default_factory=list)  # of what we installed
    problems: list[int] = field(default_factory=list)  # on Windows, Device Manager's code for each of the GPUs, or 0


@dataclass(frozen=True)
class Survey:
    os: str
    os_version: str  # on Linux, glibc's
    os_build: str | None = None
    model: str = ""
    prefix: str = ""
    gpus: list[Gpu] = field(default_factory=list)
    gpu_notes: list[str] = field(default_factory=list)
    free_mb: int = 0
    interpreter: Interpreter | None = None
    current: Current | None = None
    nvidia: Nvidia | None = None  # only on a macOS that can have CUDA
    cpu_flags: list[str] | None = None  # likewise
    kernel_driver: KernelDriver | None = None  # only off macOS, if it has or may be about to have an NVIDIA GPU
    builds: Builds = field(default_factory=Builds)
    built_from: list[str] = field(default_factory=list)  # the SHA-256 of each file that a generation was built from
    cached: list[str] = field(default_factory=list)  # the SHA-256 of each file in the node's cache
    has_spares: bool = True  # a generation that is not current, or a cached file that none was built from
    addresses: list[Address] = field(default_factory=list)
    cluster: str | None = None  # the digest of its order, or "drift"
    ray: HeldRay | None = None
    has_firewall: bool = False
    own_firewall: str | None = None  # the system's, if it is on and closes every port that it is not told of
    cuda_links: dict[str, str | bool | None] | None = None  # the `toolkit` and `cudnn` that are linked, or `drift`
    shell: dict[str, bool] | None = None
    user_tools: dict[str, bool] | None = None
    taken: dict[str, list[str]] = field(default_factory=dict)  # other people's files, by what would need the place
    drift: dict[str, list[str]] = field(default_factory=dict)  # by component
    environments: dict[str, Environment] = field(default_factory=dict)  # the named ones
    datasets: dict[str, HeldDataset] = field(default_factory=dict)
    jobs: list[str] = field(default_factory=list)  # that run, if the survey was asked for them

    def of_environment(self, name: str) -> Survey:
        """With that one in the place of the default one."""
        return replace(self, **vars(self.environments.get(name, Environment())), environments={})
