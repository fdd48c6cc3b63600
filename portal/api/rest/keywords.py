"""The categories' keyword lists, and editors' decisions about them."""

from typing import Annotated, Literal

from ninja import Query
from pydantic import Field

from categorizer import recent
from categorizer.current import current_lists, languages
from categorizer.decisions import Proposal, Ruling, check_proposal
from categorizer.keyword_list import SHOWS, SORTS, USUAL_WEIGHT, KeywordList
from portal.api.rest.roles import Call, Calls
from portal.api.rest.shapes import Given, Line, Page, Paging, Shown
from portal.desk.changes import changing, latest_change
from portal.desk.editors import actions
from portal.desk.editors.asking import keyword_list
from portal.limits import caller, spend
from profiles.roles import Role
from summarizer.errors import Refusal

calls = Calls("Keyword lists", Role.EDITOR)

MOST_WORDS = 500


class WhichList(Shown):
    category: Annotated[Line, Field(examples=["sport"])]
    language: Line = ""
    """By default the site's commonest."""

    def keywords(self) -> KeywordList:
        codes = languages()
        if self.language and self.language not in codes:
            raise Refusal(f"The site has no lists in “{self.language}”. Choose from: {', '.join(codes)}.")
        return keyword_list(current_lists().id_of(self.category), self.language or codes[0])


class KeywordsQuery(Paging, WhichList):
    show: Annotated[Line, Field(json_schema_extra={"enum": list(SHOWS)})] = "positive"
    sort: Annotated[Line, Field(json_schema_extra={"enum": list(SORTS)})] = "weight"
    q: Line = ""
    """Part of a word. It looks through the whole list, whatever `show` says."""


class Keyword(Shown):
    word: str
    weight: int
    """Negative if it speaks against the category."""
    learned: int
    """Its weight without the editors' decision."""
    ruling: Ruling | None
    new: bool
    """Since the list was last reviewed."""
    rival: str
    """The other category in which it weighs most, if any."""
    rival_weight: int


class Keywords(Page):
    items: list[Keyword]
    language: str
    latest_change: int
    """The desk's, to send as `seen` with a decision."""


class Decision(WhichList, Given):
    action: Literal["add", "approve", "ban", "reweight", "move", "reset"]
    words: Annotated[list[Line], Field(min_length=1, max_length=MOST_WORDS, examples=[["peloton"]])]
    weight: int | None = None
    """For `reweight`, and optional for `add`."""
    to: Line = ""
    """For `move`: the other category."""
    preview: bool = False
    """Say what it would do, and save nothing."""
    seen: Annotated[int, Field(ge=0, le=2**53 - 1)] | None = None
    """Refuse with 409 if someone else has decided on these keywords since that `latest_change`."""


class Decided(Shown):
    description: str
    """As the desk's log has it."""
    items: list[Keyword]
    moves: list[int] | None
    """In a preview: the recent articles that would change category."""


@calls.get("/keywords", response=Keywords)
def list_keywords(request: Call, asked: Query[KeywordsQuery]) -> Keywords:
    """One category's list, in one language."""
    seen, keywords = latest_change(), asked.keywords()
    stems, cursor = asked.part_of(keywords.stems(asked.show, asked.q, asked.sort))
    items = [Keyword(**keywords.row(stem)._asdict()) for stem in stems]
    return Keywords(items=items, cursor=cursor, language=keywords.language, latest_change=seen)


@calls.post("/keywords", response=Decided)
def decide_on_keywords(request: Call, given: Decision) -> Decided:
    """A decision outlasts retraining, until it is reset."""
    spend("decisions on keywords", "120/minute", caller(request))
    keywords = given.keywords()
    stems = list(dict.fromkeys(map(keywords.stem_for, given.words)))
    proposal, moves = _proposal(keywords, stems, given), None
    check_proposal(proposal)
    description = actions.describe(proposal)
    if given.preview:
        supposed, language = keywords.lists.supposing(proposal), keywords.language
        tried = recent.recent_articles(keywords.lists, language)
        moves = [move.article.id for move in recent.moves(tried, supposed.classifier(language))]
        keywords = KeywordList(supposed, keywords.category, language)
    else:
        with changing(request.auth, seen=given.seen) as change:
            actions.decide(change, proposal)
        keywords = given.keywords()
    items = [Keyword(**keywords.row(stem)._asdict()) for stem in stems]
    return Decided(description=description, items=items, moves=moves)


def _proposal(keywords: KeywordList, stems: list[str], given: Decision) -> Proposal:
    if given.action == "add":
        return keywords.add(given.words, USUAL_WEIGHT if given.weight is None else given.weight)
    to = keywords.lists.id_of(given.to) if given.to and given.action == "move" else None
    return keywords.propose(given.action, stems, given.weight, to)
