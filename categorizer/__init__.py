"""Categories, their keyword lists, editors' decisions, and the classifier."""
