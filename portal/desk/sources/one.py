"""One source: its health in full, and what an editor can do to it."""

from operator import itemgetter

from django import forms
from django.http import HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.views.decorators.http import require_POST

from categorizer.current import current_lists
from categorizer.filing import source_label
from ingest import outlets, plain
from ingest.addresses import typed_address
from ingest.models import Source, Stage
from ingest.roster import LONGEST_NAME
from portal.access import SignedInRequest, open_to
from portal.asking import go_back
from portal.desk.changes_page import change_from
from portal.desk.editors.aspects import SOURCE_LABEL
from portal.desk.sources import editing
from portal.desk.sources.listing import rows_of
from portal.limits import limited
from portal.pipeline.subscriptions import check_soon
from portal.refusals import refusals_as_notices
from profiles.roles import Role
from summarizer.errors import Refusal

ARTICLES_SHOWN = 8


class SourceForm(forms.Form):
    """Each field remembers what it showed, so that saving never reverts what a check has since found."""

    title = forms.CharField(label="Name", required=False, max_length=LONGEST_NAME, show_hidden_initial=True)
    outlet = forms.CharField(
        required=False,
        max_length=outlets.LONGEST_NAME,
        show_hidden_initial=True,
        help_text="The publisher’s name on its cards. Give the feeds of one publisher the same.",
    )
    label = forms.TypedChoiceField(
        label="Category",
        required=False,
        coerce=int,
        empty_value=None,
        show_hidden_initial=True,
        help_text="Label a feed only if all its articles belong there: the categorizer learns from them.",
    )
    url = forms.CharField(
        label="Address", show_hidden_initial=True, help_text="It may hold a secret, so only editors see it."
    )

    def clean_outlet(self) -> str:
        name = plain.line(self.cleaned_data["outlet"])
        if not name and "outlet" in self.changed_data:
            raise forms.ValidationError("Cards need a name to show.")
        return name

    def offering_categories(self) -> SourceForm:
        names = [(pk, name.capitalize()) for pk, name in current_lists().categories.items()]
        self.fields["label"].choices = [("", "General: sort each article"), *names]  # type: ignore[attr-defined]
        return self


@open_to(Role.EDITOR)
def source(request: SignedInRequest, source_id: int) -> HttpResponse:
    shown = get_object_or_404(Source.objects, pk=source_id)
    stored = {
        "title": shown.title,
        "outlet": shown.outlet,
        "label": source_label(source_id),
        "url": shown.url,
    }
    form = SourceForm(request.POST or None, initial=stored).offering_categories()
    if form.is_valid():
        with refusals_as_notices(request):
            _save(request, shown, form)
            return redirect("source", source_id)
    ready = shown.articles.filter(stage=Stage.READY).order_by("-pk").values("pk", "title", "published")
    latest = sorted(ready[:ARTICLES_SHOWN], key=itemgetter("published"), reverse=True)
    context = {"tab": "sources", "row": rows_of([shown])[0], "form": form, "latest": latest}
    return render(request, "desk/sources/source.html", context)


def _save(request: SignedInRequest, source: Source, form: SourceForm) -> None:
    edits = {
        "title": ("name", editing.TITLE, form.cleaned_data["title"]),
        "outlet": ("outlet", editing.OUTLET, form.cleaned_data["outlet"]),
        "label": ("category", SOURCE_LABEL, form.cleaned_data["label"]),
        "url": ("address", editing.ADDRESS, typed_address(form.cleaned_data["url"])),
    }
    made = [edits[name] for name in form.changed_data]
    what = " and ".join(word for word, *_ in made)
    with change_from(request, f"Changed the {what} of the source “{editing.name_of(source)}”") as change:
        for _, aspect, value in made:
            change.set(aspect, source.pk, value)


@open_to(Role.EDITOR)
@require_POST
@limited("changes to sources", "120/minute")
def act(request: SignedInRequest, source_id: int, action: str) -> HttpResponse:
    chosen = get_object_or_404(Source.objects, pk=source_id)
    name = editing.name_of(chosen)
    with refusals_as_notices(request):
        match action:
            case "pause" | "resume":
                with change_from(request, f"{action.capitalize()}d the source “{name}”") as change:
                    change.set(editing.PAUSED, source_id, action == "pause")
            case "check":
                check_soon(Source.objects.filter(pk=source_id))
            case "remove":
                with change_from(request, f"Removed the source “{name}”") as change:
                    editing.remove(change, chosen)
                return redirect("sources")
            case _:
                raise Refusal("A source can be paused, resumed, checked or removed.")
    return go_back(request, "/desk/sources/")
