"""News that goes to the reader: personal feeds, the daily e-mail and the briefing."""
