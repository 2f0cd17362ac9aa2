"""The files whose addresses are accounted for: all but documents, binaries and backups."""

from __future__ import annotations

from kubelint_net.artifacts.file import File, plain_name
from kubelint_net.artifacts.formats import Format, format_by_name
from kubelint_net.coverage.mentions import addresses_in
from kubelint_net.model.pattern import Pattern
from kubelint_net.model.realms import side_folder

# By suffix, the languages that no reader takes. Most programs have nothing to do with a cluster.
_PROGRAMS = {
    "py": "Python",
    "ts": "TypeScript",
    "js": "JavaScript",
    "go": "Go",
    "cs": "C#",
    "java": "Java",
}
_LANGUAGES = _PROGRAMS | {
    "nix": "Nix",
    "pp": "Puppet",
    "rb": "Ruby",
    "bicep": "Bicep",
    "jsonnet": "Jsonnet",
    "libsonnet": "Jsonnet",
    "cue": "CUE",
    "ps1": "PowerShell",
    "toml": "TOML",
    "hcl": "HCL outside a Terraform module",
}
_TEST = Pattern(r"(?:^|/)test_[^/]*$|(?:[._](?:test|spec|min|pb)|Tests?)\.\w+$")


def _suffix(path: str) -> str:
    return plain_name(path).rpartition(".")[2]


def language_of(path: str) -> str:
    """Empty unless it is one that is not read."""
    return _LANGUAGES.get(_suffix(path), "")


def is_program(path: str) -> bool:
    return _suffix(path) in _PROGRAMS


def may_hold_settings(path: str) -> bool:
    if format_by_name(path) is not Format.FOREIGN:
        return True
    if is_program(path):
        return not (side_folder(path) or _TEST.search(path))
    return bool(language_of(path)) or _suffix(path) == "tfvars"


def has_addresses(file: File) -> bool:
    return bool(addresses_in(file.text))
