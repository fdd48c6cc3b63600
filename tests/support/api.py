"""Callers of the two APIs, each with a token of its own."""

from urllib.parse import urlencode

from django.test import Client

from portal.api.tokens import issue_token

STATE = "user/-/state/com.google/"
READING_LIST, READ, STARRED = (STATE + name for name in ("reading-list", "read", "starred"))


class Program:
    def __init__(self, user):
        self.token = issue_token(user, "Program")
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"Bearer {self.token}"})

    def call(self, method, path, body=None, **query):
        send = getattr(self.client, method.lower())
        sent = {} if body is None else {"data": body, "content_type": "application/json"}
        return send(f"/api/v1/{path}", query_params=query, **sent)

    def __call__(self, method, path, body=None, **query):
        reply = self.call(method, path, body, **query)
        assert reply.status_code < 300, reply.text
        return reply.json() if reply.content else None

    def all_of(self, path, **query):
        page = self("GET", path, **query)
        following = page["cursor"] and self.all_of(path, **query | {"cursor": page["cursor"]})
        return page["items"] + (following or [])


class App:
    """It signs in as NetNewsWire does, which keeps only the lines that have exactly one “=”."""

    def __init__(self, user):
        self.token = issue_token(user, "App")
        reply = Client().post(
            "/api/greader/accounts/ClientLogin", {"Email": user.username, "Passwd": self.token}
        )
        auth = dict(parts for line in reply.text.split("\n") if len(parts := line.split("=")) == 2)["Auth"]
        self.client = Client(enforce_csrf_checks=True, headers={"Authorization": f"GoogleLogin auth={auth}"})

    def get(self, path, **query):
        return self.client.get(f"/api/greader/reader/api/0/{path}", query)

    def post(self, path, body=None, **fields):
        body = urlencode(fields, doseq=True) if body is None else body
        return self.client.post(
            f"/api/greader/reader/api/0/{path}", body, "application/x-www-form-urlencoded"
        )

    def write(self, path, **fields):
        reply = self.post(path, **fields)
        assert (reply.status_code, reply.content) == (200, b"OK")

    def ids(self, s=READING_LIST, **query):
        page = self.get("stream/items/ids", s=s, **{"n": 1000, "output": "json"} | query).json()
        found = [int(reference["id"]) for reference in page["itemRefs"]]
        return found + (self.ids(s, **query | {"c": page["continuation"]}) if "continuation" in page else [])

    def unread(self):
        return set(self.ids(xt=READ))

    def items(self, *ids):
        return self.post("stream/items/contents", i=ids).json()["items"]

    def feeds(self):
        listed = self.get("subscription/list", output="json").json()["subscriptions"]
        return {feed["id"]: feed for feed in listed}


def story_of(article):
    article.membership.refresh_from_db()
    return article.membership.story_id
