"""Write docs/rules/ from policies/. With --check, fail if it is stale instead."""

import sys
from pathlib import Path

from kubelint_net.policy.registry import policies
from kubelint_net.report.rules import index_page, page

FOLDER = Path(__file__).parent.parent / "docs" / "rules"


def main() -> int:
    wanted = {f"{policy.id}.md": page(policy) for policy in policies().values()}
    wanted["README.md"] = index_page(policies().values())
    present = {path.name: path.read_text("utf-8") for path in FOLDER.glob("*.md")}
    stale = sorted(name for name in {*wanted, *present} if wanted.get(name) != present.get(name))
    if "--check" in sys.argv:
        for name in stale:
            print(f"docs/rules/{name} is stale: run `make docs`", file=sys.stderr)
        return 1 if stale else 0
    FOLDER.mkdir(parents=True, exist_ok=True)
    for name in stale:
        if name in wanted:
            (FOLDER / name).write_text(wanted[name], "utf-8")
        else:
            (FOLDER / name).unlink()
    return 0


if __name__ == "__main__":
    sys.exit(main())
