class Refusal(Exception):
    """Something that may not be done. The message is a sentence for the user that says what to do instead."""
