from categorizer.batch import Batch
from categorizer.classifier import Classifier
from categorizer.corpus import Corpus
from categorizer.held_out import held_out_verdicts
from categorizer.learning import learn
from categorizer.starter import STARTER_CATEGORIES, starter_lists
from summarizer.analysis import analyse
from tests.support.categories import VOCABULARY, made_up

FINNISH = {
    "sport": "maali ottelu valmentaja joukkue kiekko hyökkääjä tuomari",
    "business": "osake yhtiö tulos korko pankki sijoittaja vienti",
}


def article(category, seed, language="en", vocabulary=VOCABULARY):
    title, text = made_up(category, seed, vocabulary)
    return analyse(text, title, language)


def corpus_of(labelled=(), unlabelled=(), each=12, language="en", vocabulary=VOCABULARY):
    corpus = Corpus(language)
    for seed in range(each):
        for category in labelled:
            corpus.add(article(category, seed, language, vocabulary), category)
        for category in unlabelled:
            corpus.add(article(category, -seed - 1, language, vocabulary))
    return corpus


def verdict(lists, text, language="en"):
    return Classifier(lists).classify(analyse(text, language=language))


def test_confident_guesses_teach_words_that_no_starter_list_has():
    lists = learn(corpus_of(unlabelled=VOCABULARY), starter_lists("en"))
    assert verdict(starter_lists("en"), "The peloton left the velodrome.").weak
    assert verdict(lists, "The peloton left the velodrome.") == ("sport", False)
    assert lists["sport"]["escrow"] < 0 < lists["business"]["escrow"]


def test_a_flood_of_guesses_does_not_outweigh_a_few_labels():
    corpus = corpus_of(unlabelled=["sport"], each=400)
    for seed in range(10):
        corpus.add(
            analyse(f"The peloton and the velodrome were sold, item {seed}.", language="en"), "business", 3
        )
    lists = learn(corpus, starter_lists("en"))
    assert verdict(lists, "The peloton and the velodrome were sold.").category == "business"
    assert verdict(lists, "Tennis at Wimbledon.") == ("sport", False)


def test_one_labelled_feed_does_not_claim_a_general_feeds_articles():
    lists = learn(corpus_of(["sport"], VOCABULARY, each=40), starter_lists("en"))
    for category in VOCABULARY:
        assert Classifier(lists).classify(article(category, 99)) == (category, False)


def test_a_language_without_starter_lists_is_sure_only_of_what_labels_taught():
    corpus = corpus_of(["sport"], FINNISH, language="fi", vocabulary=FINNISH)
    classifier = Classifier(learn(corpus, starter_lists("fi")))
    assert classifier.classify(article("sport", 99, "fi", FINNISH)) == ("sport", False)
    assert classifier.classify(article("business", 99, "fi", FINNISH)).weak


def test_too_little_to_learn_from_leaves_the_starter_lists():
    assert learn(Corpus("en"), starter_lists("en")) == starter_lists("en")
    assert learn(corpus_of(["sport"], each=1), starter_lists("en")) == starter_lists("en")


def test_accuracy_is_measured_on_articles_that_were_not_learned_from():
    # Twins share words that no other article has, so only lists that have seen one can place the other.
    corpus = Corpus("fi")
    for label in ("health", "sport"):
        for row in range(10):
            corpus.add(analyse(f"{label}{row % 5}a {label}{row % 5}b", language="fi"), label)
    starters = {"sport": {}, "health": {}}
    assert verdict(learn(corpus, starters), "health0a health0b", "fi") == ("health", False)
    # Twins are five rows apart, which puts them in the same fifth.
    outcomes = held_out_verdicts(corpus, starters, starters)
    assert outcomes.total() == 20
    assert all(answer.weak for _, answer in outcomes)


def test_a_batch_keeps_its_order_across_languages():
    batch = Batch()
    batch.ask(article("health", 1))
    batch.ask(analyse("Der Trainer lobte die Mannschaft.", language="de"))
    batch.ask(article("business", 1))
    assert [each.category for each in batch.verdicts(STARTER_CATEGORIES)] == ["health", "sport", "business"]


def test_a_figure_is_never_learned_as_a_keyword():
    vocabulary = FINNISH | {"sport": "maali ottelu 2,000 5.7 1984"}
    corpus = corpus_of(vocabulary, language="fi", vocabulary=vocabulary)
    sport = learn(corpus, {name: {} for name in vocabulary})["sport"]
    assert sport
    assert [stem for stem in sport if stem[0].isdigit()] == []
