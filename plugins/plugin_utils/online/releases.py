"""What the index has of a package, as one stack sees it."""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass

import requests
from packaging.specifiers import InvalidSpecifier, SpecifierSet
from packaging.utils import parse_sdist_filename, parse_wheel_filename
from packaging.version import Version
from pypi_simple import DistributionPackage

from ...module_utils.errors import MaclabError
from ...module_utils.records.files import Package
from ...module_utils.records.stack import Stack
from ..supply.wheel_tags import wheel_tags
from .download import Downloader


@dataclass
class Release:
    version: Version
    source: Package | None = None  # its archive
    fits_the_python: bool = True
    has_wheel: bool = False  # for the stack
    has_any_wheel: bool = False
    is_compiled: bool = False  # as its wheels for other machines show


class Releases:
    def __init__(self, stack: Stack, downloader: Downloader) -> None:
        self._python, self._tags, self._downloader = stack.python, set(wheel_tags(stack)), downloader
        self._known: dict[str, list[Release]] = {}

    def of(self, name: str) -> list[Release]:
        """Oldest first, and without those that were withdrawn."""
        if name not in self._known:
            try:
                files = [file for file in self._downloader.listed(name) if not file.is_yanked]
            except requests.RequestException as error:
                raise MaclabError(f"The index's page of {name} cannot be read: {error}") from error
            releases: dict[Version, Release] = {}
            for file in files:
                with suppress(ValueError):  # an egg, an installer, or a name from before the standards
                    self._add(releases, name, file)
            self._known[name] = [releases[version] for version in sorted(releases)]
        return self._known[name]

    def newest(self, name: str, allowed: SpecifierSet | None = None) -> Version | None:
        versions = (release.version for release in self.of(name) if not release.version.is_prerelease)
        return max((version for version in versions if version in (allowed or SpecifierSet())), default=None)

    def _add(self, releases: dict[Version, Release], name: str, file: DistributionPackage) -> None:
        if file.filename.endswith(".whl"):
            _, version, _, tags = parse_wheel_filename(file.filename)
            release = releases.setdefault(version, Release(version))
            release.has_any_wheel = True
            release.has_wheel |= not tags.isdisjoint(self._tags)
            release.is_compiled |= any(tag.platform != "any" for tag in tags)
        else:
            version = parse_sdist_filename(file.filename)[1]
            release = releases.setdefault(version, Release(version))
            release.source = Package(name, str(version), file.filename, file.digests.get("sha256", ""))
        with suppress(InvalidSpecifier):
            release.fits_the_python &= self._python in SpecifierSet(file.requires_python or "")
