"""Pod networks and load balancers that are installed as manifests or Helm charts."""
