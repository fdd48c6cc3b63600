"""The pages that editors and admins use."""
