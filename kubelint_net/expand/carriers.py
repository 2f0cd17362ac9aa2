"""The carriers. A carrier's module is imported only when a file is for it."""

from __future__ import annotations

import re
from collections.abc import Callable
from functools import cache
from importlib import import_module
from typing import Any, NamedTuple

from kubelint_net.artifacts.file import File
from kubelint_net.artifacts.formats import Format, format_of
from kubelint_net.syntax.markers import found_in
from kubelint_net.syntax.remembering import remembered
from kubelint_net.syntax.text import Text


class Carrier(NamedTuple):
    """`module` has `expand(file, run)`, for the files of its `formats` with one of its `signs`.

    One that `calls` may run other files, and so is an entry only if nothing runs it. It is followed
    only if it may lead to a tool, or `makes_machines`. If a script can start it as `program`, the
    module also has `start(call, shell, process)`. One that `boots` has its turn after the scripts,
    which may write its files, but before those scripts that it names.

    `reached_by` finds what leads to its files without naming them. Where signs say too little, a
    file's outline must also have the `shape`. One that `selects` has `matters(file, expansion)`,
    which says whether a file may lead to a tool. A file with one of its `names`, or whose path
    holds one of `paths`, needs no sign, and one that matches `unless` is not for it. One that
    `waits` has a late turn too, once for all its files, and what starts it is followed.

    One that `works_on_all` has `expand_all(files, commands, expansion)` instead, and also gets the
    commands that deploy something.
    """

    module: str
    title: str
    formats: Format
    signs: tuple[str, ...] = ()
    calls: bool = False
    makes_machines: bool = False
    program: str = ""
    boots: bool = False
    reached_by: str = ""
    shape: str = ""
    waits: bool = False
    paths: tuple[str, ...] = ()
    unless: str = ""
    names: tuple[str, ...] = ()
    works_on_all: bool = False
    other_programs: tuple[str, ...] = ()
    selects: bool = False

    @property
    def programs(self) -> tuple[str, ...]:
        return (self.program, *self.other_programs) if self.program else ()

    @property
    def is_early(self) -> bool:
        """Whether it has its turn before those that wait for what others make."""
        return self.calls or self.formats in Format.MAKEJINJA | Format.SALT

    def function(self, name: str) -> Callable[..., Any]:
        found: Callable[..., Any] = getattr(import_module(f"{__package__}.{self.module}"), name)
        return found

    def takes(self, file: File) -> bool:
        return self in carriers_of(file)


def carriers_of(file: File) -> tuple[Carrier, ...]:
    found = _carriers(file.text, file.path)
    return tuple(c for c in found if not c.works_on_all) if file.origin.deployment else found


@remembered
def _carriers(text: Text, path: str) -> tuple[Carrier, ...]:
    file = File(path, text)
    candidates, all_signs = _by_format(format_of(file))
    signs = found_in(text.value, all_signs)
    return tuple(
        each
        for each, reads_format in candidates
        if (reads_format and _has_content(each, file, signs))
        or file.name in each.names
        or any(map(path.__contains__, each.paths))
    )


@cache
def _by_format(kind: Format) -> tuple[list[tuple[Carrier, bool]], frozenset[str]]:
    found = [(c, kind in c.formats) for c in CARRIERS if kind in c.formats or c.names or c.paths]
    return found, frozenset(sign for each, reads in found if reads for sign in each.signs)


def _has_content(carrier: Carrier, file: File, signs: frozenset[str]) -> bool:
    return (
        not (carrier.signs and signs.isdisjoint(carrier.signs))
        and not (carrier.unless and re.search(carrier.unless, f"\n{file.text.value}"))
        and bool(not carrier.shape or re.search(carrier.shape, file.outline))
    )


# They take their turns in this order, also for the files that others make.
CARRIERS = (
    Carrier("makejinja", "makejinja", Format.MAKEJINJA),
    Carrier("salt", "Salt state", Format.SALT),
    Carrier(
        "vagrant",
        "Vagrantfile",
        Format.VAGRANTFILE,
        calls=True,
        makes_machines=True,
        program="vagrant",
        reached_by=r"(?i)\bvagrant[)}]? +(?:up|provision|reload)\b",
    ),
    Carrier(
        "terraform",
        "Terraform",
        Format.TERRAFORM,
        calls=True,
        program="terraform",
        other_programs=("tofu",),
        selects=True,
    ),
    Carrier("shell", "shell script", Format.SCRIPT, calls=True),
    Carrier(
        "make",
        "Makefile",
        Format.MAKEFILE,
        calls=True,
        program="make",
        reached_by=r"(?m)^[^#\n]{0,200}?(?<![\w/.-])make\s|\$.MAKE\b|^[-s]?include",
    ),
    Carrier(
        "task",
        "Taskfile",
        Format.DATA,
        ("cmds", "cmd:", "includes:", "tasks:"),
        calls=True,
        program="task",
        reached_by=r"(?m)^[^#\n]{0,200}?(?<![\w/.-])task\s|^includes:",
        shape=r"(?ms)\A(?=.*^\W?version\W+3).*^\W?(?:tasks|includes)\b",
        unless=r"\napiVersion:",
    ),
    Carrier(
        "ansible",
        "Ansible playbook",
        Format.DATA | Format.PLAIN,
        ("hosts", "children", "[", "import_playbook", ".sh"),
        program="ansible-playbook",
        shape=r"""(?m)^[ \t]*+\[ *[\w:.-]+ *\]|^-\s|(?:hosts|children)["']? *:""",
        waits=True,
        paths=("group_vars/", "/tasks/main."),
        unless=r"""\n(?:apiVersion:|\[Service\]|(?<=\A\n)\{\s*"(?s:(?!.*(?:hosts|children)\W*:)))""",
    ),
    Carrier(
        "user_data.booting",
        "cloud-init",
        Format.DATA | Format.PLAIN,
        (
            "write_files",
            "write-files",
            "runcmd",
            "bootcmd",
            "x-shellscript",
            "multipart/mixed",
            "units:",
            "inline:",
            '"ignition"',
            "source: data:",
        ),
        boots=True,
    ),
    Carrier(
        "gitops.entries",
        "deployment",
        Format.DATA | Format.PLAIN,
        ("fluxcd.", "argoproj.io/v", "helm.cattle.io", "  sync:", "releases:"),
        names=("kustomization.yaml", "kustomization.yml", "Chart.yaml"),
        works_on_all=True,
    ),
    Carrier("object_data", "ConfigMap", Format.DATA | Format.PLAIN, ("ConfigMap", "Secret")),
    Carrier("systemd.drop_ins", "systemd drop-in", Format.PLAIN, ("[Service]",), boots=True),
    Carrier("systemd", "systemd unit", Format.PLAIN, ("[Service]",), boots=True),
)
