"""Articles about one event: grouping, labels, updates and search."""
