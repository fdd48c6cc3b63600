class Refusal(ValueError):
    """Input that cannot be used. The message is one line, written for the person who gave it."""
