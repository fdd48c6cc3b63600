"""What sets some articles apart from the archive: labels, word clouds and trends."""
