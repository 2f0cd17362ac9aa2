"""Tell which program a command line runs."""

from __future__ import annotations

import re

from kubelint_net.syntax.text import Text

_WRAPPERS = frozenset(("sudo", "exec", "nohup", "time", "env", "command", "timeout", "setsid"))
_REMOTE_RUNNERS = frozenset(
    ("ssh", "multipass", "lxc", "incus", "docker", "podman", "rkt", "chroot")
)
_REMOTE_PROGRAMS = frozenset(("kubeadm", "hyperkube", "etcdctl"))


def program_name(word: Text) -> str:
    return word.value.rpartition("/")[2].lstrip("-@+!")


def unwrapped(words: list[Text]) -> list[Text]:
    """The command without `sudo`, `env A=1`, `ssh host` and their like."""
    start = 0
    while start < len(words):
        value = words[start].value
        is_option = start > 0 and re.fullmatch(r"-.*|\d+[sm]?", value)
        if value in ("-u", "-g") and start:
            start += 1
        elif not (program_name(words[start]) in _WRAPPERS or is_option or re.match(r"\w+=", value)):
            break
        start += 1
    words = words[start:]
    if words and program_name(words[0]) in _REMOTE_RUNNERS:
        inner = [i for i, word in enumerate(words) if program_name(word) in _REMOTE_PROGRAMS]
        return words[inner[-1] :] if inner else words
    return words
