from django.forms.renderers import TemplatesSetting


class FormRenderer(TemplatesSetting):
    """Gives `{{ form }}` the site's own markup."""

    field_template_name = "parts/field.html"
