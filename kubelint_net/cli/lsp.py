from typing import Annotated

import typer


def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = False,  # some clients add it
) -> None:
    """Run the language server on standard input and output."""
    from kubelint_net.lsp.server import server

    server.start_io()
