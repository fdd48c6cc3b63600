from datetime import timedelta

from portal.api.delivery.sending import send_due_briefings

CHORES = {send_due_briefings: timedelta(minutes=1)}
