"""The categories and keyword lists in force."""

from dataclasses import dataclass

from categorizer.classifier import Classifier
from categorizer.models import Category
from categorizer.starter import starter_classifier


@dataclass(frozen=True)
class Lists:
    categories: dict[int, str]
    """Names by id, in the order of the site's menu."""

    def classifier(self, language: str) -> Classifier:
        return starter_classifier(language)


def current_lists() -> Lists:
    return Lists(dict(Category.objects.values_list("id", "name")))
