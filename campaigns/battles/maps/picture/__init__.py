"""A map painted over its GM's own picture."""
