from django import forms

from portal.reader.news.preferences import PreferencesForm


class ScheduleForm(forms.Form):
    hour = forms.TypedChoiceField(
        label="Send it at", choices=[(hour, f"{hour:02}:00") for hour in range(24)], coerce=int
    )
    time_zone = PreferencesForm.base_fields["time_zone"]
