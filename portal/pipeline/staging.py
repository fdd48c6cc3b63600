"""Run by `backups`, with a copy of a site as its data folder: readies the copy to become the site."""

from portal.site import open_site


def main() -> None:
    open_site()
    from portal.pipeline.milestones import HEARTBEAT
    from portal.pipeline.models import Lease, Milestone
    from stories.revisions import start_epoch

    Lease.objects.all().delete()
    Milestone.objects.filter(name=HEARTBEAT).delete()
    start_epoch()


if __name__ == "__main__":
    main()
