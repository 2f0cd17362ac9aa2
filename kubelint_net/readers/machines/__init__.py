"""A machine's own set-up: its interfaces, its services and the balancers on it."""
