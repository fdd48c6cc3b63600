#!/usr/bin/env python3
import os
import sys

from django.core.management import execute_from_command_line

from summarizer.errors import Refusal

if __name__ == "__main__":
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "portal.settings")
    try:
        execute_from_command_line(sys.argv)
    except Refusal as refusal:
        sys.exit(f"Error: {refusal}")
