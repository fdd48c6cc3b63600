"""Categories, keyword lists and stories, as editors review them."""
