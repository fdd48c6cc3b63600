"""What a story's own page shows that is the same for every reader."""

from functools import lru_cache
from typing import NamedTuple

from portal.editions.coverages import CoverageKey, coverages
from portal.editions.story import CoveredStory, Report
from stories.updates import timeline
from stories.words.clouds import Cloud, story_cloud
from stories.words.current import current_findings
from stories.words.phrases import key_phrases

MOST_REPORTS_READ = 40


class Instalment(NamedTuple):
    report: Report
    news: str = ""
    """The first sentence in which this report said something that the ones before it had not."""
    start: int = 0
    copy_of: str = ""
    """The outlet that ran this wire text first."""


class Dossier(NamedTuple):
    phrases: list[str]
    cloud: Cloud
    timeline: list[Instalment]


@lru_cache(maxsize=256)
def dossier(story: CoveredStory, reports: tuple[Report, ...]) -> Dossier:
    """A story that changes is loaded as a new object, so what is kept here is never out of date."""
    originals = [report for report in reports if not report.copy_of][-MOST_REPORTS_READ:] or [reports[0]]
    [coverage] = coverages([CoverageKey(story.revision, tuple(report.id for report in originals))])
    documents, background = coverage.documents, current_findings().background(coverage.language)
    instalments = {
        report: Instalment(report, copy_of=voice if report.copy_of else "")
        for report, voice in zip(reports, story.voices(reports), strict=True)
    }
    for report, document, new in zip(originals, documents, timeline(documents), strict=True):
        if new:
            start, end = document.spans[new[0]]
            instalments[report] = Instalment(report, document.text[start:end], start)
    cloud = story_cloud(documents, [report.outlet for report in originals], background)
    return Dossier(key_phrases(documents, background), cloud, list(instalments.values()))
