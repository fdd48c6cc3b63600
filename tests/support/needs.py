"""Tests that need a server or a program skip on a bare machine, and fail in CI instead."""

import os
import shutil

import pytest


def missing(reason):
    (pytest.fail if os.environ.get("NEEDS_EVERYTHING") else pytest.skip)(reason)


def need_program(*names):
    return next(filter(None, map(shutil.which, names)), None) or missing(f"needs {names[0]} on the PATH")


def need_variable(name):
    return os.environ.get(name) or missing(f"needs {name}, the address of a server to test against")
