from __future__ import annotations

from functools import cached_property

from kubelint_net.artifacts.origin import SAVED, Origin
from kubelint_net.syntax.markers import holds
from kubelint_net.syntax.outline import outline
from kubelint_net.syntax.text import Text
from kubelint_net.syntax.tree import Node

# The `encoding` of a file in GBK, Shift-JIS or the like, of which only the ASCII can be read.
NOT_UNICODE = "unknown"
TEMPLATE_SUFFIXES = (".j2", ".jinja", ".jinja2", ".tmpl", ".tpl", ".tftpl", ".erb", ".sed", ".in")
EXAMPLE_SUFFIXES = (".example", ".sample", ".dist")
_COPY_SUFFIXES = (*TEMPLATE_SUFFIXES, ".template", *EXAMPLE_SUFFIXES)


class File:
    """A file of the project, or one that another file holds.

    An embedded file's `path` lies below its `host`, as if that were a folder. It `lands_at` the
    path that its carrier gives it.
    """

    def __init__(
        self,
        path: str,
        text: Text,
        encoding: str = "utf-8",
        host: str = "",
        depth: int = 0,
        origin: Origin = SAVED,
        lands_at: str = "",
    ) -> None:
        self.origin = origin
        self.lands_at = lands_at
        self.path = path
        self.text = text
        self.encoding = encoding
        self.host = host or path
        self.depth = depth
        self.as_saved = text
        # Set when a script changes the file before use, in a way that cannot be followed.
        self.is_rewritten = False
        # The ConfigMap or Secret whose data it is.
        self.held_in: Node | None = None

    @cached_property
    def name(self) -> str:
        return plain_name(self.path)

    @property
    def folder(self) -> str:
        return self.path.rpartition("/")[0]

    @property
    def is_template(self) -> bool:
        return self.path.endswith((*TEMPLATE_SUFFIXES, ".template"))

    @property
    def outline(self) -> str:
        """YAML or JSON in the usual style, for a pattern to tell what it is."""
        return outline(self.text)

    def mentions(self, *markers: str) -> bool:
        return any(map(self.text.value.__contains__, markers))

    def spells(self, *markers: str) -> bool:
        """As `mentions`, with a `key:` or a `key: value` in any of YAML's spellings."""
        return any(holds(self.text.value, marker) for marker in markers)


def plain_name(path: str) -> str:
    """The name that a file is installed under: `kubeadm.yaml` for `kubeadm.yaml.j2`."""
    name = path.rpartition("/")[2]
    return name.rpartition(".")[0] if name.endswith(_COPY_SUFFIXES) else name
