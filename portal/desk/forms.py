"""Drawing the desk's long forms."""

from typing import Any

from django import forms
from django.forms.renderers import Jinja2

from portal.forms import FormRenderer

_jinja = Jinja2()


class JinjaWidgets(FormRenderer):
    """Django has each widget for both engines, and its own takes several times as long over a menu."""

    def get_template(self, template_name: str) -> Any:
        if template_name.startswith("django/forms/widgets/"):
            return _jinja.get_template(template_name)
        return super().get_template(template_name)


RENDERER = JinjaWidgets()


class DeskForm(forms.Form):
    default_renderer = RENDERER
