from summarizer import Refusal
from summarizer.methods.wordnet import wordnet
from tests.support.needs import missing


def need_wordnet():
    try:
        wordnet()
    except Refusal as refusal:
        missing(str(refusal))
