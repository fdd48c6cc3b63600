import re
from typing import Any

from django import forms

from ingest.files import KINDS, MOST_BYTES, Document
from portal.editions.documents import MOST_ADDRESSES, MOST_FILES, gather
from summarizer import Brief, Budget, Weights
from summarizer.methods import METHODS

ADDRESS = re.compile(r"(https?://|www\.)\S+", re.IGNORECASE)
UNITS = {
    "words": "words",
    "sentences": "sentences",
    "characters": "characters",
    "percent": "percent of the sentences",
}


class SeveralFiles(forms.FileInput):
    allow_multiple_selected = True


class BriefForm(forms.Form):
    method = forms.ChoiceField(choices=[(name, f"{name}: {entry.picks}") for name, entry in METHODS.items()])
    amount = forms.IntegerField(label="Length", min_value=1, max_value=100_000, initial=120)
    unit = forms.ChoiceField(label="Counted in", choices=UNITS)
    query = forms.CharField(
        label="Focus on", required=False, max_length=200, help_text="Optional: a few words or a question."
    )

    def brief(self, weights: Weights) -> Brief:
        given = self.cleaned_data
        return Brief(Budget(given["amount"], given["unit"]), weights, given["method"], query=given["query"])


class DocumentsForm(BriefForm):
    text = forms.CharField(
        label="Text or address",
        required=False,
        widget=forms.Textarea({"rows": 9, "dir": "auto"}),
        help_text=f"Paste a text, or up to {MOST_ADDRESSES} web addresses, one a line.",
    )
    uploads = forms.Field(
        label="Files",
        required=False,
        widget=SeveralFiles({"accept": ",".join(KINDS)}),
        help_text=f"Text, Markdown, HTML, PDF or DOCX: up to {MOST_FILES}, "
        f"of {MOST_BYTES // 1_000_000} MB each.",
    )

    def documents(self) -> list[Document]:
        given: dict[str, Any] = self.cleaned_data
        words, files = given["text"].split(), given["uploads"] or []
        if all(map(ADDRESS.fullmatch, words)):
            return gather(urls=words, files=files)
        return gather(given["text"], files=files)
