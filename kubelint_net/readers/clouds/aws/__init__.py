"""AWS: which instances are nodes, and which tags reach them."""
