from django.apps import AppConfig

from categorizer.signals import refiled


class StoriesConfig(AppConfig):
    name = "stories"

    def ready(self) -> None:
        from stories.revisions import touch_articles

        refiled.connect(touch_articles)
