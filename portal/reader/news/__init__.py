"""Lists of cards, articles, and what readers do with them."""
