from datetime import timedelta

from django.utils import timezone

from ingest.models import Host

HOST_LIFE = timedelta(days=30)


def forget_idle_hosts() -> None:
    long_ago = timezone.now() - HOST_LIFE
    idle = Host.objects.filter(next_turn__lt=long_ago)
    idle.exclude(wait_until__gt=long_ago).exclude(robots_until__gt=long_ago).delete()


CHORES = {forget_idle_hosts: timedelta(days=1)}
