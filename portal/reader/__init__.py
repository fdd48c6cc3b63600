"""The pages that readers use."""
