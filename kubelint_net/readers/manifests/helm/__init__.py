"""Helm values, wherever they are kept, handed to the reader of their chart."""
