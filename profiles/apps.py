from django.apps import AppConfig

from categorizer.signals import merged, renamed


class ProfilesConfig(AppConfig):
    name = "profiles"

    def ready(self) -> None:
        renamed.connect(follow_category)
        merged.connect(follow_category)


def follow_category(signal: object, old: str, new: str, **_: object) -> None:
    """After a merge the old name's entries stay too, so that an editor's undo finds them."""
    from profiles.models import Event, StoredProfile
    from profiles.store import editing

    Event.objects.filter(category=old).update(category=new)
    for user_id in list(StoredProfile.objects.order_by("pk").values_list("pk", flat=True)):
        with editing(user_id) as dossier:
            dossier.choices.carry_category(old, new, keep_old=signal is merged)
            for tally in dossier.profile.tallies:
                tally.carry_category(old, new, keep_old=signal is merged)
