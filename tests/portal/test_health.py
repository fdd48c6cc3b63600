from django.db import OperationalError, connection
from prometheus_client.parser import text_string_to_metric_families

from ingest.models import Article, Stage
from portal.api.tokens import issue_token
from portal.pipeline.milestones import HEARTBEAT, reach, reached
from tests.support.site import publish


def test_health_follows_the_database(client, db):
    def outage(*_):
        raise OperationalError

    assert client.get("/healthz").status_code == 200
    with connection.execute_wrapper(outage):
        assert client.get("/healthz").status_code == 503


def test_metrics_give_the_sites_figures(client, admin):
    publish("Ferry returns", "The ferry is back in service.")
    Article.objects.update(stage=Stage.GROUP)
    reach(HEARTBEAT)
    client.force_login(admin)
    families = text_string_to_metric_families(client.get("/metrics").text)
    found = {(each.name, *each.labels.values()): each.value for family in families for each in family.samples}
    assert found["nutgraf_articles",] == found["nutgraf_pending_articles", "group"] == 1
    assert found["nutgraf_heartbeat_timestamp_seconds",] == reached(HEARTBEAT).timestamp()
    assert found["nutgraf_database_bytes",] > 0


def test_metrics_are_for_admins_alone(client, editor):
    assert client.get("/metrics").status_code == 401
    client.force_login(editor)
    assert client.get("/metrics").status_code == 403


def test_a_scraper_gets_in_with_an_admins_token(client, editor, admin):
    tokens = [issue_token(admin, "Prometheus"), issue_token(editor, "Prometheus"), "guessed"]
    answers = [client.get("/metrics", headers={"Authorization": f"Bearer {token}"}) for token in tokens]
    assert [answer.status_code for answer in answers] == [200, 403, 401]
