from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate

from categorizer.starter import STARTER_CATEGORIES


class CategorizerConfig(AppConfig):
    name = "categorizer"

    def ready(self) -> None:
        post_migrate.connect(create_starter_categories, sender=self)


def create_starter_categories(**_: Any) -> None:
    from categorizer.models import Category, ListsVersion

    if not Category.objects.exists():
        Category.objects.bulk_create(Category(name=name, starter=name) for name in STARTER_CATEGORIES)
    ListsVersion.objects.get_or_create(pk=1)
