"""Find Kubernetes inventories, and the folders that hold their variables."""

from __future__ import annotations

import posixpath
import re

from kubelint_net.model.violation import problem
from kubelint_net.readers.ansible import ini_inventory, yaml_inventory
from kubelint_net.readers.ansible.installer import read_installer, recognise
from kubelint_net.readers.ansible.inventory import Inventory
from kubelint_net.readers.ansible.precedence import Variables
from kubelint_net.readers.ansible.vars_files import VarsFiles, parse_ansible_yaml
from kubelint_net.readers.reading import Reading
from kubelint_net.syntax.templates import has_template
from kubelint_net.workspace.file import File

_INI_SECTION = re.compile(r"(?m)^[ \t]*\[[\w:.-]+\]")
_YAML_GROUP = re.compile(r"""(?m)^\s+["']?(?:hosts|children)["']?:[ \t]*(?:\{.*|#.*|&\w+)?\r?$""")
_NODE_GROUP = re.compile(r"""(?:kube|k8s|k3s|master|control|server)[\w-]{0,40}["']?:\s*[{\n#]""")
_OTHER_YAML = re.compile(r"(?m)^(?:apiVersion:|kind:|- )")
_NOT_INVENTORY_FOLDERS = re.compile(r"(?:^|/)(?:group_vars|host_vars|templates|tasks|defaults)/")


def read(file: File, reading: Reading) -> None:
    if file.is_template or file.path != file.host or _NOT_INVENTORY_FOLDERS.search(file.path):
        return
    inventory = Inventory()
    if parse_inventory(file, inventory):
        read_inventory(inventory, file, file.folder, reading)


def parse_inventory(file: File, inventory: Inventory) -> bool:
    """Add a file's hosts and groups. False if it is no inventory."""
    content = file.text.value
    if _INI_SECTION.search(content) and ini_inventory.looks_like_inventory(content):
        ini_inventory.read_ini(file.text, inventory)
        if re.search(r"(?m)^\s*(?:\{%|%\{|\$\{|<%|\{\{)|<[\w -]+>|^\s*\.\.\.", content):
            inventory.problems.clear()  # a template of an inventory, or a sketch of one
            inventory.undefined.clear()
            inventory.complete = False
        return True
    if not (_YAML_GROUP.search(content) and _NODE_GROUP.search(content)) or _OTHER_YAML.search(
        content
    ):
        return False
    if file.name.endswith(".json") and not re.search("inventor|hosts", file.path):
        return False
    root = parse_ansible_yaml(file, inventory.problems)
    if root is None:
        inventory.complete = False
        is_named = re.search(r"inventor|hosts", file.path) and not has_template(file.text[:200])
        return bool(is_named and re.search(r"(?m)^\s*(?:all|children):", content))
    yaml_inventory.read_yaml(root, inventory)
    return yaml_inventory.looks_like_inventory(root)


def read_inventory(inventory: Inventory, file: File, folder: str, reading: Reading) -> None:
    files = VarsFiles(reading)
    variables = Variables(inventory, files, _homes(folder, files))
    scope = recognise(variables, file.text[:0])
    if scope is None:
        return
    out = reading.part(file)
    out.report(*inventory.problems)
    for name, text in inventory.undefined.items():
        message = f"Ansible cannot parse this inventory: it has no group `{name}`"
        out.report(problem("syntax-error", text.at, message, f"add a [{name}] section"))
    read_installer(scope, out)
    files.record(out)


def _homes(folder: str, files: VarsFiles) -> list[str]:
    """The inventory's folder, then the nearest above it with variables: the playbook's."""
    above = folder
    while above:
        above = posixpath.dirname(above)
        if any(files.has_folder(posixpath.join(above, n)) for n in ("group_vars", "host_vars")):
            return [folder, above]
    return [folder]
