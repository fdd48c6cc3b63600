from django import template
from django.utils.html import format_html

from portal.desk.changes import latest_change

register = template.Library()


@register.simple_tag(takes_context=True)
def seen_field(context: template.Context) -> str:
    """Tells the server how much of the log had happened when this page was drawn."""
    shared = context.dicts[0]
    if "latest_change" not in shared:
        shared["latest_change"] = latest_change()
    return format_html('<input type="hidden" name="seen" value="{}">', shared["latest_change"])
