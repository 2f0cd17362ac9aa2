"""systemd units with their drop-ins and environment files, down to the effective command line."""
