"""Write what is made from policies/: their index, docs/rules/, and the settings schema's rule ids.

With --check, fail if either is stale instead.
"""

import json
import sys
from pathlib import Path

from ruamel.yaml import YAML

from kubelint_net.policy.registry import INDEX, policies
from kubelint_net.report.rules import index_page, page

ROOT = Path(__file__).parent.parent
PAGES = ROOT / "docs" / "rules"
SETTINGS_SCHEMA = ROOT / "schemas" / "settings.schema.json"


def settings_schema() -> str:
    """Naming each rule gives editors its id to complete, and its summary to show."""
    schema = json.loads(SETTINGS_SCHEMA.read_text("utf-8"))
    schema["properties"]["rules"]["properties"] = {
        policy.id: {"description": policy.prose().summary, "$ref": "#/$defs/level"}
        for policy in policies().values()
    }
    return json.dumps(schema, indent=2) + "\n"


def index() -> str:
    """A rule on each line, so that two changes merge."""
    loaded = map(YAML(typ="safe").load, sorted((ROOT / "policies").glob("*.yaml")))
    rows = (json.dumps([each["id"], each["severity"], each.get("check", "")]) for each in loaded)
    return "[\n" + ",\n".join(rows) + "\n]\n"


def main() -> int:
    rows = index()
    if "--check" not in sys.argv:
        Path(INDEX).write_text(rows, "utf-8")  # all else is made through it
    wanted = {PAGES / f"{policy.id}.md": page(policy) for policy in policies().values()}
    wanted[PAGES / "README.md"] = index_page(policies().values())
    wanted[SETTINGS_SCHEMA] = settings_schema()
    wanted[Path(INDEX)] = rows
    paths = (*PAGES.glob("*.md"), SETTINGS_SCHEMA, Path(INDEX))
    present = {path: path.read_text("utf-8") for path in paths}
    stale = sorted(path for path in {*wanted, *present} if wanted.get(path) != present.get(path))
    if "--check" in sys.argv:
        for path in stale:
            print(f"{path.relative_to(ROOT)} is stale: run `make docs`", file=sys.stderr)
        return 1 if stale else 0
    for path in stale:
        if path in wanted:
            path.write_text(wanted[path], "utf-8")
        else:
            path.unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
