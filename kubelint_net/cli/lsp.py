from __future__ import annotations

import gc
from argparse import SUPPRESS, ArgumentParser

from kubelint_net.cli.options import add_switch
from kubelint_net.lsp.server import server


def declare(parser: ArgumentParser) -> None:
    add_switch(parser, "--stdio", SUPPRESS)  # some clients add it


def run(*, stdio: bool) -> int:
    # Unlike one run, a server drops a file's tree at every edit, and only a collection frees it.
    gc.freeze()
    gc.set_threshold(700)
    server.start_io()
    return 0
