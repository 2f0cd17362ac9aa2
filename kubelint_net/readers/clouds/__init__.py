"""Cloud templates, and the providers that look nodes up in the cloud."""
