"""A separate site with a sample edition of invented news."""
