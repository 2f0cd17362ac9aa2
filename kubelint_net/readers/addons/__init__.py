"""What is installed into a cluster: pod networks, load balancers and DNS."""
