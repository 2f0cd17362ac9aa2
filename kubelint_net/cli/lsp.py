from __future__ import annotations

import gc
from optparse import SUPPRESS_HELP

from kubelint_net.cli.options import Parser
from kubelint_net.lsp.server import server


def declare(parser: Parser) -> None:
    parser.add_switch("--stdio", SUPPRESS_HELP)  # some clients add it


def run(*, stdio: bool) -> int:
    # Unlike one run, a server drops a file's tree at every edit, and only a collection frees it.
    gc.freeze()
    gc.set_threshold(700)
    server.start_io()
    return 0
