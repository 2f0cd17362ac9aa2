from __future__ import annotations

from kubelint_net.model.facts.base import Fact
from kubelint_net.model.location import Location


class CloudNode(Fact):
    """An instance, or a group of them, that runs a kubelet with a cloud provider.

    `external` means that the provider is left to a controller, which may be any cloud's.
    `cluster_ids` come from the tags that reach the instances, and `withheld` is a cluster tag that
    does not. `unseen_tags` names a way for tags to arrive that no file shows.
    """

    name: str
    cloud: str
    external: bool
    cluster_ids: tuple[str, ...]
    needs_tag: bool = True
    withheld: Location | None = None
    unseen_tags: str = ""
    how_to_tag: str = ""


class CloudController(Fact):
    cloud: str
