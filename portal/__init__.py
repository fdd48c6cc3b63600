"""The site: settings, the pipeline, each reader's edition, and what people and programs call."""
