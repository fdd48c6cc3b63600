from django.apps import AppConfig

from categorizer.signals import merged, refiled, renamed, unmerged


class StoriesConfig(AppConfig):
    name = "stories"

    def ready(self) -> None:
        from stories.revisions import touch_articles, touch_site

        refiled.connect(touch_articles)
        for signal in (renamed, merged, unmerged):
            signal.connect(touch_site)
