from dataclasses import asdict
from typing import Any

from django import forms

from ingest.sql import LARGEST_ID
from portal.editions.experiments.measures import GOALS
from portal.editions.experiments.running import ARM_NAMES
from portal.editions.tuning import Tuning
from summarizer import Refusal, Weights
from summarizer.methods import METHODS
from summarizer.weights import LARGEST

MOST_ARMS = len(ARM_NAMES)


def _weight(label: str, hint: str) -> forms.FloatField:
    limits = {"min": 0, "max": LARGEST, "step": "any"}
    return forms.FloatField(label=label, help_text=hint, widget=forms.NumberInput(limits))


class TuningForm(forms.Form):
    k1 = _weight("k1", "Every keyword.")
    k2 = _weight("k2", "Added for a keyword in the headline.")
    a = _weight("A", "The category’s keywords: 0 is off, or from 1 to 10.")
    b = _weight("B", "The reader’s keywords: 0 is off, or from 1 to 10.")
    method = forms.ChoiceField(
        choices=[(name, name) for name in METHODS],
        initial=Tuning().method,
        help_text="The weights govern nutgraf and paper.",
    )

    tuning: Tuning

    @staticmethod
    def values(tuning: Tuning) -> dict[str, Any]:
        return {name: f"{value:g}" for name, value in asdict(tuning.weights).items()} | {
            "method": tuning.method
        }

    def clean(self) -> None:
        if self.errors:
            return
        given = self.cleaned_data
        try:
            self.tuning = Tuning(Weights(given["k1"], given["k2"], given["a"], given["b"]), given["method"])
            self.tuning.check()
        except Refusal as refusal:
            raise forms.ValidationError(str(refusal)) from refusal


class WeightsForm(TuningForm):
    """The values to save, and what to preview them on."""

    story = forms.IntegerField(required=False, min_value=1, max_value=LARGEST_ID)
    likes = forms.CharField(
        label="Liked keywords",
        required=False,
        max_length=500,
        help_text="With commas between them. With no keywords, your own profile is used.",
    )
    dislikes = forms.CharField(label="Disliked keywords", required=False, max_length=500)
    left_out = forms.BooleanField(label="Show the sentences left out", required=False)
    note = forms.CharField(label="Why this change", required=False, max_length=200)
    based_on = forms.IntegerField(widget=forms.HiddenInput, min_value=0)


class ExperimentForm(forms.Form):
    name = forms.CharField(max_length=80)
    goal = forms.ChoiceField(
        label="What decides",
        widget=forms.RadioSelect,
        choices=[(name, goal.label) for name, goal in GOALS.items()],
        initial="useful",
        help_text="Fewer opens can mean a better summary, so choose now. Only this measure names a winner.",
    )


class ArmForm(TuningForm):
    """A value left empty is the one in force."""

    def __init__(self, *args: Any, usual: dict[str, Any], **options: Any) -> None:
        super().__init__(*args, **options)
        self.usual = usual
        self.fields["method"].initial = usual["method"]
        for name, field in self.fields.items():
            if name != "method":
                field.required, field.widget.attrs["placeholder"] = False, usual[name]

    def clean(self) -> None:
        empty = [name for name, value in self.cleaned_data.items() if value is None]
        self.cleaned_data |= {name: float(self.usual[name]) for name in empty}
        super().clean()


Arms = forms.formset_factory(ArmForm, extra=MOST_ARMS - 2, max_num=MOST_ARMS, absolute_max=MOST_ARMS)
