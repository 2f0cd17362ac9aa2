"""Sort files by name, before any is opened."""

from __future__ import annotations

import re
from enum import Flag, auto
from functools import lru_cache

from kubelint_net.artifacts.file import File, plain_name
from kubelint_net.model.pattern import Pattern


class Format(Flag):
    FOREIGN = auto()
    DATA = auto()  # YAML or JSON
    SCRIPT = auto()
    MAKEFILE = auto()
    VAGRANTFILE = auto()
    TERRAFORM = auto()
    SALT = auto()
    MAKEJINJA = auto()
    HOSTS = auto()  # a template of /etc/hosts
    PLAIN = auto()  # no suffix, or one that says nothing: only the content can tell
    # What else a reader may ask for: an artifact that is no file, or a file by where it lands.
    COMMAND = auto()
    MACHINE = auto()
    RESOURCE = auto()
    UNIT = auto()
    INVENTORY = auto()
    RELEASE = auto()
    DESTINATION = auto()


_SUFFIXES = {
    Format.DATA: "yaml yml json",
    Format.SCRIPT: "sh bash",
    Format.MAKEFILE: "mk",
    Format.TERRAFORM: "tf tofu",
    Format.SALT: "sls",
    Format.FOREIGN: (
        "md mdc mdx markdown rst adoc asciidoc org html htm xml tex ipynb feature "
        "pdf doc docx log out csv tsv "
        "go py pyc rb rs c h cc cpp java kt scala cs js jsx ts tsx vue css scss php pl lua sql "
        "ps1 bat groovy jsonnet libsonnet cue nix pp proto rego tfvars tfstate hcl "
        "toml lock sum mod map "
        "png jpg jpeg gif svg ico webp woff woff2 ttf eot mp3 mp4 drawio "
        "gz tgz xz bz2 zip tar jar rpm deb iso img so exe bin whl pem crt key pub csr "
        "patch diff golden snap bak bk bkp backup orig old rej swp rpmsave rpmnew retry disabled"
    ),
}
_BY_NAME = {
    "makefile": Format.MAKEFILE,
    "gnumakefile": Format.MAKEFILE,
    "makejinja.toml": Format.MAKEJINJA,
    "vagrantfile": Format.VAGRANTFILE,
}
_OTHER_NAME = Pattern(r"readme|license|changelog|dockerfile|.+\.(?:bak|backup|orig)[-._]?\d")
_BY_SUFFIX = {suffix: kind for kind, names in _SUFFIXES.items() for suffix in names.split()}


@lru_cache(maxsize=2**16)
def format_by_name(path: str) -> Format:
    if path.endswith(".tmpl") and re.search(r"(?:^|/)hosts(?:\.\w+)?\.tmpl$", path):
        return Format.HOSTS
    name = plain_name(path).lower()
    if name in _BY_NAME:
        return _BY_NAME[name]
    is_other = name.endswith("~") or _OTHER_NAME.match(name)
    suffix = name.rpartition(".")[2] if "." in name else ""
    return _BY_SUFFIX.get(suffix, Format.FOREIGN if is_other else Format.PLAIN)


def format_of(file: File) -> Format:
    by_name = format_by_name(file.path)
    if by_name is Format.PLAIN and file.text.value.startswith("#!"):
        is_shell = re.match(r"#!.*\b(?:ba|da|z|k)?sh\b", file.text.value)
        return Format.SCRIPT if is_shell else Format.FOREIGN
    return by_name
