"""The weights and the method that a reader's summaries are made with."""

from dataclasses import dataclass, field

from profiles.models import User
from summarizer import Weights


@dataclass(frozen=True, slots=True)
class Tuning:
    weights: Weights = field(default_factory=Weights)
    method: str = "nutgraf"


def tuning_for(user: User | None) -> Tuning:
    return Tuning()
