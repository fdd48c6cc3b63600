"""How long a reader's summaries are, and their languages and time zone."""

import zoneinfo
from functools import cache, lru_cache
from typing import Any

from django import forms
from django.conf.locale import LANG_INFO
from django.contrib import messages
from django.forms.utils import flatatt
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString

from portal.access import SignedInRequest, open_to
from portal.reader.masthead import edition_of
from profiles.models import User
from profiles.roles import Role

NAMED_LENGTHS = {"short": 35, "medium": 60, "long": 110}
LENGTH_LIMITS = {"words": (10, 500), "characters": (60, 3000)}


@cache
def time_zones() -> list[str]:
    return sorted(zone for zone in zoneinfo.available_timezones() if "/" in zone or zone == "UTC")


class TimeZoneSelect(forms.Select):
    """Drawn in one go: a template for each of 500 options would take ten times as long as the page."""

    def render(self, name: str, value: Any, attrs: Any = None, renderer: Any = None) -> SafeString:
        options = _time_zone_options(value if value in time_zones() else "UTC")
        return format_html('<select name="{}"{}>{}</select>', name, flatatt(attrs or {}), options)


@lru_cache(maxsize=32)
def _time_zone_options(chosen: str) -> SafeString:
    zones = ((zone, " selected" * (zone == chosen), zone.replace("_", " ")) for zone in time_zones())
    return format_html_join("", '<option value="{}"{}>{}</option>', zones)


class PreferencesForm(forms.Form):
    length = forms.ChoiceField(
        label="Length of summaries",
        widget=forms.RadioSelect,
        choices=[
            *((name, f"{name.capitalize()}, up to {words} words") for name, words in NAMED_LENGTHS.items()),
            *((unit, f"My own number of {unit}") for unit in LENGTH_LIMITS),
        ],
    )
    amount = forms.IntegerField(label="My own number", required=False)
    languages = forms.MultipleChoiceField(
        widget=forms.CheckboxSelectMultiple, required=False, help_text="With none ticked, you get them all."
    )
    time_zone = forms.ChoiceField(
        choices=lambda: [(zone, zone) for zone in time_zones()], widget=TimeZoneSelect
    )

    def __init__(self, user: User, site_languages: set[str], data: Any = None) -> None:
        named = {(words, "words"): name for name, words in NAMED_LENGTHS.items()}
        initial = {
            "length": named.get((user.summary_length, user.summary_unit), user.summary_unit),
            "amount": user.summary_length,
            "languages": user.languages,
            "time_zone": user.time_zone or "UTC",
        }
        super().__init__(data, initial=initial, label_suffix="")
        self.user = user
        offered = [(code, _language_name(code)) for code in site_languages.union(user.languages)]
        self.fields["languages"].choices = sorted(offered, key=lambda pair: pair[1])  # type: ignore[attr-defined]

    def clean_amount(self) -> int | None:
        unit, amount = self.cleaned_data.get("length"), self.cleaned_data["amount"]
        if unit not in LENGTH_LIMITS:
            return NAMED_LENGTHS.get(unit or "")
        least, most = LENGTH_LIMITS[unit]
        if amount is None or not least <= amount <= most:
            raise forms.ValidationError(f"Give a number of {unit} from {least} to {most:,}.")
        return int(amount)

    def save(self) -> None:
        chosen = self.cleaned_data
        User.objects.filter(pk=self.user.pk).update(
            summary_length=chosen["amount"],
            summary_unit=chosen["length"] if chosen["length"] in LENGTH_LIMITS else "words",
            languages=chosen["languages"],
            time_zone=chosen["time_zone"],
        )


def _language_name(code: str) -> str:
    known = LANG_INFO.get({"zh": "zh-hans", "no": "nb"}.get(code, code))
    return str(known["name"] if known and "name" in known else code).removeprefix("Simplified ")


@open_to(Role.READER)
def preferences(request: SignedInRequest) -> HttpResponse:
    languages = set(edition_of(request).window.candidates.languages.names)
    form = PreferencesForm(request.user, languages, request.POST if request.method == "POST" else None)
    if form.is_valid():
        form.save()
        messages.success(request, "Your settings are saved.")
        return redirect("settings")
    return render(request, "news/settings.html", {"form": form})
