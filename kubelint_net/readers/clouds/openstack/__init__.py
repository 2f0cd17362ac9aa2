"""OpenStack's servers and subnets."""
