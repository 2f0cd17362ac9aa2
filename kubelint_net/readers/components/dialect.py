from __future__ import annotations

from kubelint_net.syntax.flags import Dialect

_COMMON_SWITCHES = "logtostderr alsologtostderr allow-privileged profiling leader-elect"


def kubernetes_dialect(program: str, switches: str = "", **aliases: str) -> Dialect:
    """Kubernetes' programs use pflag. `aliases` maps old flag names to today's."""
    return Dialect(
        program,
        switches=frozenset(f"{_COMMON_SWITCHES} {switches}".split()),
        aliases=tuple((old.replace("_", "-"), new) for old, new in aliases.items()),
    )
