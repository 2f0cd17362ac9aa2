"""systemd units with their drop-ins and environment files, down to the effective command line."""

from kubelint_net.readers.systemd.services import read

__all__ = ["read"]
