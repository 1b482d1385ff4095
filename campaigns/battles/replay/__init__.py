"""A battle played back: what is new to a reader, the replay, the written report, and the watch link."""
