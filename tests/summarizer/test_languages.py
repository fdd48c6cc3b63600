import pytest
import Stemmer
from hypothesis import given
from hypothesis import strategies as st

from summarizer import summarize
from summarizer.languages import detect_language, stop_words
from summarizer.terms import content_words, stems_of
from summarizer.words import word_count, words_of

STEMMED = (
    "ar hy eu ca cs da nl en eo et fi fr de el hi hu id ga it lt ne no fa pl pt ro ru sr st es sv ta tr yi"
)


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("en", "The bridge was closed on Monday after they found that it had cracks."),
        ("fr", "Le pont a été fermé lundi après que des fissures ont été trouvées dans les tours."),
        ("de", "Die Brücke wurde am Montag gesperrt, weil sich in den Türmen Risse gebildet haben."),
        ("no", "Broen ble stengt etter at noen hadde sett sprekker, og hva som blir av den vet ingen."),
        ("da", "Broen blev lukket efter at nogle havde set revner, og hvad der bliver af den ved ingen."),
        ("ru", "Мост закрыли после того, как в башнях нашли трещины, и это уже не первый случай."),
        ("ja", "橋は月曜日に閉鎖されました。"),
        ("zh", "大桥于星期一关闭。"),
        ("vi", "Cây cầu đã bị đóng cửa vào thứ Hai sau khi các thanh tra phát hiện nhiều vết nứt."),
        ("en", "12345"),
    ],
)
def test_the_language_is_detected(language, text):
    assert detect_language(text) == language


@pytest.mark.parametrize("language", STEMMED.split())
def test_each_of_pystemmers_languages_gets_its_stemmer(language):
    words = ["nationalities", "bankerne", "городами", "किताबों"]
    assert stems_of(" ".join(words), language) == Stemmer.Stemmer(language).stemWords(words)


def test_a_regional_or_unknown_language_is_accepted():
    assert summarize("Os rios subiram muito.", language="PT-br", likes="rio").text
    assert stems_of("Rivers rose", "tlh") == ["rivers", "rose"]


def test_news_words_are_keywords_and_function_words_are_not():
    text = "The U.S. bill won't fire 2,000 of us, but Lee's party won"
    assert content_words(text, "en") == ["U.S.", "bill", "fire", "2,000", "Lee", "party", "won"]
    assert stems_of("U.S.", "en") == stems_of("US", "en")
    assert "und" in stop_words("de")


@given(st.text(st.characters(max_codepoint=0x2100) | st.sampled_from("nt'’.,2US "), max_size=12))
def test_a_word_in_another_script_changes_none_of_the_others(text):
    assert words_of(f"{text} мост") == [*words_of(f"{text} 大桥")[:-1], "мост"] == [*words_of(text), "мост"]


def test_chinese_has_keywords_and_a_budget_that_means_something():
    text = "港口大桥星期一因塔楼出现裂缝而关闭。市政府将为大桥的通勤者增开渡轮。住在南塔的猎鹰将被迁往教堂。"
    assert "猎鹰" in summarize(text, words=20, likes="猎鹰").text
    assert "猎鹰" not in summarize(text, words=20).text
    cut = summarize(text, words=4).text
    assert cut.endswith("…")
    assert word_count(cut) <= 4
