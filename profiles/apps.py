from django.apps import AppConfig

from categorizer.signals import merged, renamed, unmerged
from profiles.moves import Move, MoveKind

KINDS: dict[object, MoveKind] = {renamed: MoveKind.RENAME, merged: MoveKind.MERGE, unmerged: MoveKind.UNMERGE}


class ProfilesConfig(AppConfig):
    name = "profiles"

    def ready(self) -> None:
        for signal in (renamed, merged, unmerged):
            signal.connect(note_move)


def note_move(signal: object, old: str, new: str, **_: object) -> None:
    from profiles.store import current_common, update_common

    update_common(moves=[*current_common().moves, Move(KINDS[signal], old, new)])
