from collections import defaultdict

import pytest
from hypothesis import given
from hypothesis import strategies as st

from portal.demo.sample import sample_articles
from stories.grouping import Arrival, Grouper, group
from stories.grouping import grouper as grouper_module
from stories.grouping.fingerprints import fingerprint
from summarizer.analysis import analyse
from tests.support.sagas import BRIDGE, FIRE, SAGAS

HOUR = 3600


def arrival(report, outlet="", hour=None, language="en"):
    title, text = report
    return Arrival(analyse(text, title, language), outlet, None if hour is None else hour * HOUR)


def market_report(points, level, oil):
    return (
        "Shares close higher as banks and miners gain",
        f"Shares closed higher as banks and miners gained, with the Brandmoor 100 index up {points} points"
        f" at {level}. Oil traded at {oil} dollars a barrel. Traders said that investors were waiting for"
        " the central bank's decision on interest rates. Government bonds were little changed.",
    )


def match_report(rival, score):
    return (
        f"Saltmarsh Rovers beat {rival}",
        f"Saltmarsh Rovers beat {rival} {score} at Tide Lane to stay top of the league. Striker Ivo Brandt"
        " scored in the second half, and manager Hana Okell praised her defence. Rovers have now won every"
        " home match this season.",
    )


def test_the_sample_edition_has_no_wrong_join_and_nearly_every_right_one():
    articles = sample_articles()
    stories = group(arrival((each.title, each.text), each.outlet, -each.hours_ago) for each in articles)
    events = defaultdict(set)
    for article, story in zip(articles, stories, strict=True):
        events[story].add(article.event)
    assert all(len(joined) == 1 for joined in events.values())
    assert len(events) <= len({article.event for article in articles}) + 1


@pytest.mark.parametrize("saga", SAGAS)
def test_three_short_reports_are_one_story_on_an_empty_site(saga):
    assert group(arrival(report, f"outlet {hour}", hour) for hour, report in enumerate(saga)) == [1, 1, 1]


def test_different_events_stay_apart():
    assert group(arrival(report) for saga in SAGAS for report in saga) == sorted([1, 2, 3, 4, 5, 6] * 3)
    assert group([arrival(BRIDGE.first), arrival(FIRE.first)]) == [1, 2]


@pytest.mark.parametrize("hours", [(0, 24), (None, None)])
def test_each_days_market_report_is_a_story(hours):
    reports = market_report(41, "7,412", 81), market_report(18, "7,430", 83)
    assert group(arrival(report, "Ledger", hour) for report, hour in zip(reports, hours, strict=True)) == [
        1,
        2,
    ]


def test_two_reports_of_one_days_market_are_one_story():
    noon, close = market_report(30, "7,401", 80), market_report(41, "7,412", 81)
    assert group([arrival(noon, "Ledger", 0), arrival(close, "Wire", 4)]) == [1, 1]


@pytest.mark.parametrize("hours_apart", [None, 72])
def test_two_matches_of_one_team_are_two_stories(hours_apart):
    reports = [match_report("Calder", "2-1"), match_report("Thornby", "3-0"), match_report("Thornby", "3–0")]
    hours = [0, hours_apart, hours_apart]
    assert group(arrival(report, hour=hour) for report, hour in zip(reports, hours, strict=True)) == [1, 2, 2]


def test_the_same_news_a_month_later_is_another_event():
    assert group([arrival(FIRE.first, hour=0), arrival(FIRE.rewrite, hour=720)]) == [1, 2]


def test_an_outlets_paywall_notice_joins_nothing():
    notice = "Subscribe today to read this article. Members enjoy unlimited access on every device they own."
    assert group(arrival((saga.first.title, notice), "Courier") for saga in SAGAS) == [1, 2, 3, 4, 5, 6]


def test_chinese_reports_are_grouped():
    reports = [
        (
            "港口大桥被货轮撞击后关闭",
            "一艘货轮周二在浓雾中撞上港口大桥的桥墩，大桥随即关闭。工程师正在检查桥墩。",
        ),
        ("国家队赢得足球决赛", "国家队周六在足球决赛中获胜，球迷走上街头庆祝。教练称赞了年轻球员。"),
        ("货轮撞上港口大桥", "港口大桥周二关闭，原因是一艘货轮在浓雾中撞上桥墩。工程师已经开始检查。"),
    ]
    assert group(arrival(report, language="zh") for report in reports) == [1, 2, 1]


def test_a_trimmed_wire_text_is_a_copy_and_a_rewrite_is_not():
    trimmed = ("Ship closes bridge", BRIDGE.first.text.rsplit(" About", 1)[0])
    grouper = Grouper()
    reports = {1: (trimmed, 2), 2: (BRIDGE.first, 0), 3: (BRIDGE.rewrite, 1)}
    grouper.hold({key: fingerprint(arrival(report, hour=hour)) for key, (report, hour) in reports.items()})
    grouper.regroup(reports)
    assert [grouper.placements[key].copy_of for key in reports] == [2, None, None]


def test_an_arrival_is_compared_with_few_articles_however_many_are_held():
    grouper = Grouper()
    others = [(f"Topic{n} item{n}", f"The thing{n} met the other{n} at the place{n}.") for n in range(400)]
    reports = dict(enumerate([BRIDGE.first, *others], start=1))
    grouper.hold({key: fingerprint(arrival(report)) for key, report in reports.items()})
    grouper.hold({999: fingerprint(arrival(BRIDGE.rewrite))})
    assert set(grouper.regroup([999])) == {1, 999}


def test_only_so_many_articles_are_held(monkeypatch):
    monkeypatch.setattr(grouper_module, "MOST_HELD", 2)
    monkeypatch.setattr(grouper_module, "BATCH", 1)
    assert group(map(arrival, [BRIDGE.first, FIRE.first, FIRE.rewrite, BRIDGE.rewrite])) == [1, 2, 2, 3]


@given(st.lists(st.tuples(st.text(max_size=20), st.text(max_size=60)), max_size=4))
def test_any_texts_get_a_story_each(reports):
    assert len(group(map(arrival, reports))) == len(reports)
