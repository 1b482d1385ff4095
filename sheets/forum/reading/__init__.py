"""From a pasted post to a sheet. `reader.read_post` is the way in."""
