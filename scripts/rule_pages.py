"""Write what is made from policies/: docs/rules/, and the rule ids in the settings schema.

With --check, fail if either is stale instead.
"""

import json
import sys
from pathlib import Path

from kubelint_net.policy.registry import policies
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


def main() -> int:
    wanted = {PAGES / f"{policy.id}.md": page(policy) for policy in policies().values()}
    wanted[PAGES / "README.md"] = index_page(policies().values())
    wanted[SETTINGS_SCHEMA] = settings_schema()
    present = {path: path.read_text("utf-8") for path in (*PAGES.glob("*.md"), SETTINGS_SCHEMA)}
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
