"""group_vars whose inventory is not in the project: generated, ignored or dynamic."""

from __future__ import annotations

import re

from kubelint_net.readers.ansible.inventories import read_inventory
from kubelint_net.readers.ansible.inventory import Inventory
from kubelint_net.readers.reading import Reading
from kubelint_net.workspace.file import File


def read(file: File, reading: Reading) -> None:
    match = re.match(r"(?:(.*)/)?group_vars/([^/]+?)(?:\.ya?ml|\.json)?(?:/|$)", file.path)
    if not match:
        return
    folder = f"{match[1]}/group_vars" if match[1] else "group_vars"
    if not reading.claimed.isdisjoint(reading.workspace.below(folder)):
        return
    inventory = Inventory()
    inventory.complete = False
    if "-cluster" in match[2]:  # the older spelling of a group that no profile derives
        inventory.add_child(match[2], "k8s_cluster")
    read_inventory(inventory, file, match[1] or "", reading)
