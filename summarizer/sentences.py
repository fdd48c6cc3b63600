"""Where a text's sentences start and end."""

import sentencex


def sentence_spans(text: str, language: str) -> list[tuple[int, int]]:
    spans = []
    for found in sentencex.get_sentence_boundaries(language, text):
        sentence = found["text"]
        if trimmed := sentence.strip():
            start = found["start_index"] + len(sentence) - len(sentence.lstrip())
            spans.append((start, start + len(trimmed)))
    return spans
