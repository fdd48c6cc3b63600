"""A reader's own keywords, mutes and data."""
