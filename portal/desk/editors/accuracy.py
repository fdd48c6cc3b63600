"""How often the categorizer is right, and what it mistakes for what."""

import math
from typing import NamedTuple

from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from categorizer.accuracy import accuracy_of
from categorizer.current import current_lists
from categorizer.models import Learning
from portal.access import SignedInRequest, open_to
from portal.desk.editors.asking import language_context
from profiles.roles import Role

SHADES = 4
FEWEST_TO_TRUST = 100
MISTAKES_SHOWN = 3


class Cell(NamedTuple):
    articles: int
    right: bool
    shade: int


@open_to(Role.EDITOR)
@require_safe
def accuracy(request: SignedInRequest) -> HttpResponse:
    context, lists = language_context(request), current_lists()
    found = accuracy_of(lists, context["language"])
    met = {name for pair in found.counts for name in pair}
    names = [name for name in lists.ids if name in met]
    rows = []
    for label in names:
        if (recall := found.recall(label)).whole:
            counts = {answer: found.counts[label, answer] for answer in names}
            cells = [
                Cell(n, answer == label, math.ceil(SHADES * n / recall.whole)) for answer, n in counts.items()
            ]
            rows.append({"name": label, "category": lists.ids[label], "cells": cells, "recall": recall})
    mistakes = [(*pair, count) for pair, count in found.counts.most_common() if pair[0] != pair[1]]
    context |= {
        "accuracy": found,
        "names": names,
        "rows": rows,
        "precisions": [found.precision(name) for name in names],
        "mistakes": mistakes[:MISTAKES_SHOWN],
        "untested": [name for name in lists.ids if not found.recall(name).whole],
        "rough": found.overall.whole < FEWEST_TO_TRUST,
        "learning": Learning.objects.filter(language=context["language"]).only("trained", "outdated").first(),
    }
    return render(request, "desk/editors/accuracy.html", context | {"tab": "accuracy"})
