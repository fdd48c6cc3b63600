"""What programs and feed apps call."""
