"""From scored sentences to a summary that fits its budget."""

from collections.abc import Sequence

from summarizer.budget import Budget
from summarizer.summary import Sentence, Summary


def fill(sentences: Sequence[Sentence], scores: Sequence[float], budget: Budget) -> Summary:
    room, picked = budget.room(len(sentences)), {}
    for index in sorted(range(len(sentences)), key=lambda index: -scores[index]):
        sentence = sentences[index]
        if sentence.text not in picked and (cost := budget.cost(sentence.text)) <= room:
            picked[sentence.text] = sentence
            room -= cost
    return Summary(tuple(sorted(picked.values(), key=lambda sentence: (sentence.document, sentence.start))))
