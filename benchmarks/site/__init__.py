"""Building a large site quickly. Except in `folders`, this runs in a process that has the site open."""
