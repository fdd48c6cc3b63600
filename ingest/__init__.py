"""Sources, guarded fetching, feeds, useful text and articles."""

import warnings

# Importing trafilatura sets this off, though its downloader is never used.
warnings.filterwarnings("ignore", "SOCKS support in urllib3")
