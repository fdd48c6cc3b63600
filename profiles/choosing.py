"""What a reader can tell the site outright: pins, removals, mutes, chosen categories, pause and reset."""

import re
from collections.abc import Iterable, Sequence
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from categorizer.current import current_lists
from ingest import sql
from ingest.models import Article, Source
from profiles.choices import Choices, Mute, MuteKind, lone_stems, phrase_stems
from profiles.models import Event, User
from profiles.notebook import Notebook
from profiles.profile import Profile
from profiles.store import editing
from summarizer.errors import Refusal

WEEK = timedelta(weeks=1)
LONGEST_PHRASE = 80
MOST_PINNED, MOST_REMOVED, MOST_MUTED_WORDS = 200, 2000, 200
ARTICLES_FOR_LANGUAGES = 200


def split_phrases(typed: str) -> list[str]:
    return [phrase.strip() for phrase in re.split(r"[,;\n，、،]", typed) if phrase.strip()]


def pin(user: User, phrases: Iterable[str], liked: bool = True) -> None:
    """Puts words or phrases on a list at full strength, where they do not fade. All go on, or none does."""
    languages = site_languages(user)
    with editing(user.pk) as dossier:
        choices = dossier.choices
        for phrase in (_checked(typed, languages) for typed in phrases):
            _unpin(choices, phrase)
            choices.pinned[phrase] = liked
            _restore(choices, phrase, languages)
            if len(choices.pinned) > MOST_PINNED:
                raise Refusal(f"You can pin up to {MOST_PINNED} keywords. Unpin some first.")


def unpin(user: User, phrase: str) -> None:
    """The word is then on a list only if reading puts it there."""
    with editing(user.pk) as dossier:
        _unpin(dossier.choices, phrase)


def remove_keyword(user: User, word: str) -> None:
    """Takes a word off both lists, and keeps reading from putting it back."""
    word, languages = _tidied(word), site_languages(user)
    with editing(user.pk) as dossier:
        choices, known = dossier.choices, dossier.notebook.words
        _unpin(choices, word)
        learned = {stem for stem, shown in known.items() if shown.casefold() == word.casefold()}
        choices.removed |= dict.fromkeys(learned | lone_stems(word, languages), word)
        if len(choices.removed) > MOST_REMOVED:
            raise Refusal(f"You can remove up to {MOST_REMOVED} keywords. Allow some again first.")


def restore_keyword(user: User, word: str) -> None:
    with editing(user.pk) as dossier:
        _restore(dossier.choices, word, site_languages(user))


def choose_categories(user: User, names: Iterable[str]) -> None:
    """Replaces the categories that the reader wants more of."""
    chosen = [_category(name) for name in dict.fromkeys(names)]
    with editing(user.pk) as dossier:
        dossier.choices.categories = list(dict.fromkeys(chosen))


@transaction.atomic
def welcome(user: User, categories: Sequence[str] = (), keywords: Sequence[str] = ()) -> None:
    """Answers the newcomer's panel. To skip it is to answer with nothing."""
    if categories:
        choose_categories(user, categories)
    if keywords:
        pin(user, keywords)
    user.welcomed = True
    user.save(update_fields=["welcomed"])


def proposed_mute(user: User, kind: str, value: str | int, span: timedelta | None = None) -> Mute:
    """A checked mute that is not yet in force, as a preview needs it."""
    until, value = (timezone.now() + span).timestamp() if span else None, str(value)
    match kind:
        case MuteKind.WORD:
            return Mute(MuteKind.WORD, _checked(value, site_languages(user)), until)
        case MuteKind.CATEGORY:
            return Mute(MuteKind.CATEGORY, _category(value), until)
        case MuteKind.SOURCE:
            if not (
                re.fullmatch(r"[1-9][0-9]{0,17}", value) and Source._base_manager.filter(pk=value).exists()
            ):
                raise Refusal("There is no such source. Choose one from the list.")
            return Mute(MuteKind.SOURCE, value, until)
    raise Refusal("What can be muted is a word, a source or a category.")


def mute(user: User, kind: str, value: str | int, span: timedelta | None = None) -> Mute:
    """For that long, or for good. It replaces an earlier mute of the same thing."""
    new, now = proposed_mute(user, kind, value, span), timezone.now().timestamp()
    with editing(user.pk) as dossier:
        choices = dossier.choices
        old = choices.mute_on(new.kind, new.value)
        choices.mutes = [*(each for each in choices.mutes if each != old and each.holds(now)), new]
        if len(choices.muted(MuteKind.WORD, now)) > MOST_MUTED_WORDS:
            raise Refusal(f"You can mute up to {MOST_MUTED_WORDS} words. Unmute some first.")
    return new


def unmute(user: User, kind: str, value: str | int) -> None:
    with editing(user.pk) as dossier:
        if old := dossier.choices.mute_on(kind, _tidied(str(value))):
            dossier.choices.mutes.remove(old)


def pause(user: User, on: bool = True) -> None:
    """While paused, nothing that the reader does is recorded for learning. The profile is still used."""
    with editing(user.pk) as dossier:
        dossier.choices.paused = on


def reset(user: User, keep_choices: bool = True) -> None:
    """Forgets what was learned and the events behind it. Read marks and saved stories stay."""
    with editing(user.pk) as dossier:
        dossier.profile, dossier.notebook = Profile(), Notebook()
        if not keep_choices:
            dossier.choices = Choices(paused=dossier.choices.paused)
        Event.objects.filter(user=user).delete()


def site_languages(user: User) -> set[str]:
    """Those in which a word that this reader types may be meant."""
    latest = sql.rows(
        f"SELECT language FROM {Article._meta.db_table} ORDER BY id DESC LIMIT {ARTICLES_FOR_LANGUAGES}"
    )
    return {*user.languages, *(language for (language,) in latest if language)} or {"en"}


def _tidied(typed: str) -> str:
    phrase = " ".join(typed.replace("\0", " ").split()).strip('"“” ')
    if not phrase:
        raise Refusal("Type a word or a phrase.")
    if len(phrase) > LONGEST_PHRASE:
        raise Refusal(f"A keyword can have up to {LONGEST_PHRASE} characters. Put commas between keywords.")
    return phrase


def _checked(typed: str, languages: Iterable[str]) -> str:
    phrase = _tidied(typed)
    if not any(phrase_stems(phrase, language) for language in languages):
        raise Refusal(f"“{phrase}” is too short or too common to be a keyword. Try a more telling word.")
    return phrase


def _category(typed: str) -> str:
    name = typed.strip().lower()
    if name not in current_lists().ids:
        raise Refusal(f"There is no category named “{name[:LONGEST_PHRASE]}”.")
    return name


def _unpin(choices: Choices, phrase: str) -> None:
    gone = _tidied(phrase).casefold()
    choices.pinned = {each: liked for each, liked in choices.pinned.items() if each.casefold() != gone}


def _restore(choices: Choices, word: str, languages: Iterable[str]) -> None:
    stems, word = lone_stems(word, languages), _tidied(word).casefold()
    words = {word, *(shown.casefold() for stem, shown in choices.removed.items() if stem in stems)}
    choices.removed = {
        stem: shown for stem, shown in choices.removed.items() if shown.casefold() not in words
    }
