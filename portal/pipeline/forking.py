"""A child that is a copy of this process, and so has nothing to import before it works."""

from multiprocessing.context import ForkProcess

from django.db import connections

from portal.pipeline import child


class Copy(ForkProcess):
    """Starts at once, and answers as a `subprocess.Popen` does."""

    pid: int

    def __init__(self, arguments: list[str]) -> None:
        super().__init__(target=child.main, args=arguments, daemon=True)
        # No database allows two processes to share a connection.
        connections.close_all()
        self.start()

    def poll(self) -> int | None:
        return self.exitcode

    def wait(self, timeout: float | None = None) -> None:
        self.join(timeout)
