"""Walks every URL with another reader's real ids, so a new one cannot show or change what is theirs."""

from itertools import product
from types import SimpleNamespace

import pytest
from django.contrib.auth.tokens import default_token_generator
from django.test import Client

from portal.api.delivery.feeds import renew_key
from portal.api.models import Arrangement, Label
from portal.api.tokens import issue_token
from portal.editions import actions
from portal.limits import forget_limits
from portal.reader.search.saving import save_search
from profiles import choosing
from profiles.leaving import export_of
from profiles.roles import Role
from tests.portal.test_access import PARAMETER, routes
from tests.support.news import CHEESE, FERRY
from tests.support.site import make_user, publish

# The victim's own pages must show each of these, and nobody else's any.
PRIVATE = {"xkeyword", "xmuted", "xsection", "xdocument", "xtoken", "xfolder", "xlabel", "xaddress"}
READ_TITLE = "Xhistory wins prize"


@pytest.fixture
def site(db):
    """The article that the victim will read is too old for any front page."""
    return SimpleNamespace(
        victim=make_user("victim"),
        recent=publish(*FERRY, category="sport"),
        old=publish(READ_TITLE, CHEESE[1], hours_ago=500),
    )


def use_the_site(victim, article):
    """Returns the ids of what is now theirs, by the names that URLs give them."""
    victim.email = "xaddress@reader.example"
    victim.save()
    for act in (actions.read, actions.save, actions.follow):
        act(victim, article.pk)
    choosing.pin(victim, ["xkeyword"])
    choosing.mute(victim, "word", "xmuted")
    issue_token(victim, "xtoken")
    Arrangement.objects.create(user=victim, source=article.source, folder="xfolder")
    Label.objects.create(user=victim, article=article, name="xlabel")
    client = Client()
    client.force_login(victim)
    client.post("/documents/", {"text": "An xdocument.", "method": "lead", "amount": 9, "unit": "words"})
    return {
        "section_id": save_search(victim, "ferry", "xsection").pk,
        "pk": victim.saved_summaries.get().pk,
        "token_id": victim.tokens.get().pk,
    }


class Walker:
    """Carries every credential that one account can have, and names the victim wherever it can."""

    def __init__(self, user, site):
        self.user, self.client = user, Client()
        self.token = issue_token(user, "walking") if user else ""
        self.naming = dict.fromkeys(["user", "user_id", "owner", "id"], site.victim.pk) | {
            "username": "victim"
        }
        self.values = {
            "user_id": [site.victim.pk],
            "article_id": [site.recent.pk],
            "story_id": [site.recent.membership.story_id],
            "source_id": [site.old.source_id],
            "category": ["sport"],
            "mark": ["saved", "followed", "read"],
            "action": ["unsave", "unfollow", "unread"],
            "token": [default_token_generator.make_token(user) if user else "x"],
            "secret": [renew_key(user) if user else "x"],
        }

    def learn(self, **ids):
        self.values |= {name: [value] for name, value in ids.items()}

    def paths(self, route):
        template = "/" + PARAMETER.sub("{}", route)
        choices = [self.values.get(name, [1]) for _, name in PARAMETER.findall(route)]
        return [template.format(*chosen) for chosen in product(*choices)]

    def walk(self, method, up_to=Role.ADMIN):
        """The text of each answer, by its path."""
        answers = {}
        for route, view in routes():
            for path in self.paths(route) if view.access.role <= up_to else ():
                forget_limits()
                if self.user and not self.client.session.keys():
                    self.client.force_login(self.user)
                send, headers = getattr(self.client, method), {"Authorization": f"Bearer {self.token}"}
                reply = send(path, query_params=self.naming, headers=headers)
                answers[path] = reply.getvalue().decode(errors="replace")
        return answers


def showing(word, answers):
    return {path for path, text in answers.items() if word.lower() in text.lower()}


def test_the_walk_finds_a_readers_data_when_it_is_their_own(site):
    ids = use_the_site(site.victim, site.old)
    walker = Walker(site.victim, site)
    walker.learn(**ids)
    answers = walker.walk("get", up_to=Role.READER)
    assert {word for word in PRIVATE if showing(word, answers)} == PRIVATE
    assert {"/saved/", "/following/", "/history/", "/api/v1/shelves/saved"} <= showing(READ_TITLE, answers)
    assert f"/documents/{ids['pk']}/1/" in showing("xdocument", answers)


@pytest.mark.parametrize("role", [Role.VISITOR, Role.READER, Role.ADMIN], ids=lambda role: role.name.lower())
def test_nobody_else_can_see_or_change_it(site, role):
    walker = Walker(make_user("intruder", role) if role else None, site)
    public = showing(READ_TITLE, walker.walk("get"))
    walker.learn(**use_the_site(site.victim, site.old))
    before = export_of(site.victim) | {"exported": None}

    answers = walker.walk("get")
    assert showing(READ_TITLE, answers) <= public
    assert {word: paths for word in PRIVATE if (paths := showing(word, answers))} == {}

    # The desk is left out of the writing: to remove a source or an account is its job.
    walker.learn(article_id=site.old.pk, story_id=site.old.membership.story_id)
    for method in ("post", "put", "patch", "delete"):
        answers = walker.walk(method, up_to=Role.READER)
        assert {word: paths for word in PRIVATE if (paths := showing(word, answers))} == {}
    site.victim.refresh_from_db()
    assert export_of(site.victim) | {"exported": None} == before
