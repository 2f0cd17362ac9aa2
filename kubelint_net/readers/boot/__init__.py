"""What a machine does at boot: cloud-init, CoreOS configs, and /etc/hosts."""
