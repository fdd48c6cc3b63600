from datetime import timedelta

from portal.api.delivery.sending import days_due, send_due_briefings

CHORES = {send_due_briefings: timedelta(minutes=1)}
HEAVY_WHEN = {send_due_briefings: days_due}
