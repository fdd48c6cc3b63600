from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.api.delivery.schedule import day_due, latest_hour

ZONES = ["", "Europe/Berlin", "America/Santiago", "Asia/Kathmandu", "Pacific/Kiritimati", "Pacific/Pago_Pago"]


@pytest.mark.parametrize(
    ("now", "hour", "due"),
    [
        ("2026-06-02T04:59Z", 7, None),
        ("2026-06-02T05:00Z", 7, date(2026, 6, 2)),
        ("2026-06-02T16:00Z", 7, date(2026, 6, 2)),
        ("2026-06-02T17:00Z", 7, None),
        ("2026-06-02T23:00Z", 23, date(2026, 6, 2)),
    ],
)
def test_mail_is_due_from_the_readers_hour_for_half_a_day(now, hour, due):
    assert day_due(datetime.fromisoformat(now), hour, "Europe/Berlin", date(2026, 6, 1)) == due


@given(
    st.sampled_from(ZONES),
    st.sampled_from([0, 2, 3, 23]),
    st.sampled_from([(3, 27), (4, 3), (9, 4), (10, 23)]),
)
def test_every_day_gets_one_mail_while_the_clocks_change(zone, hour, start):
    now = datetime(2026, *start, tzinfo=UTC)
    days = [latest_hour(now, hour, zone)[0]]
    for step in range(5 * 48):
        if day := day_due(now + step * timedelta(minutes=30), hour, zone, days[-1]):
            days.append(day)
    assert len(days) >= 5
    assert days == [days[0] + timedelta(days=number) for number in range(len(days))]
