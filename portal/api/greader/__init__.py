"""The Google Reader API as FreshRSS speaks it, at /api/greader. An item is a story, and has its id."""
