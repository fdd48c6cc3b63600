"""Drawing forms."""

from typing import Any

from django.forms.renderers import Jinja2, TemplatesSetting

_jinja = Jinja2()


class FormRenderer(TemplatesSetting):
    """Gives `{{ form }}` the site's own markup."""

    field_template_name = "parts/field.html"

    def get_template(self, template_name: str) -> Any:
        # Django has each widget for both engines, and its own takes several times as long over a menu.
        if template_name.startswith("django/forms/widgets/"):
            return _jinja.get_template(template_name)
        return super().get_template(template_name)
