"""HAProxy and keepalived in front of the API servers."""
