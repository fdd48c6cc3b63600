"""Prints how many queries a warm front page makes on the site of NUTGRAF_DATA_DIR."""

from portal.site import open_site


def front_page_queries() -> int:
    open_site()
    from django.db import connection
    from django.test import Client
    from django.test.utils import CaptureQueriesContext

    from profiles.accounts import account_named

    client = Client(headers={"Host": "127.0.0.1"})
    client.force_login(account_named("reader1"))
    client.get("/")
    with CaptureQueriesContext(connection) as queries:
        assert client.get("/").status_code == 200
    return len(queries)


if __name__ == "__main__":
    print(front_page_queries())
