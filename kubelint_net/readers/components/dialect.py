from __future__ import annotations

from kubelint_net.model.pattern import Pattern
from kubelint_net.syntax.flags import Dialect

_COMMON_SWITCHES = "logtostderr alsologtostderr allow-privileged profiling leader-elect"
# Names with a hyphen, and kubeconfig, came after the move to pflag.
_LATER_NAME = Pattern(r"\w-\w|kubeconfig")
_EARLY_FLAG = Pattern(r"-(?:[a-z]+_\w+|machines)")


def kubernetes_dialect(program: str, switches: str = "", **aliases: str) -> Dialect:
    """Kubernetes' programs use pflag. `aliases` maps old flag names to today's."""
    return Dialect(
        program,
        had_one_dash=_predates_pflag,
        switches=frozenset(f"{_COMMON_SWITCHES} {switches}".split()),
        aliases=tuple((old.replace("_", "-"), new) for old, new in aliases.items()),
    )


def _predates_pflag(names: list[str]) -> bool:
    """Early releases before 1.0 used Go's parser. One plain name among two-dash flags is a slip."""
    if any(map(_LATER_NAME.search, names)):
        return False
    return any(map(_EARLY_FLAG.fullmatch, names)) or not any(n.startswith("--") for n in names)
