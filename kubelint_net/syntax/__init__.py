"""Text in, values that know their place out. Nothing here knows Kubernetes."""
