from hypothesis import given, settings
from hypothesis import strategies as st

from core.japanese.tagger import tokenize


def test_tokens_carry_origin_reading_and_place():
    tokyo, tower, to, went, _ = tokenize("東京 タワーへ行った")
    assert (tokyo.pos3, tokyo.reading) == ("地名", "とうきょう")
    assert (tower.goshu, tower.lemma, tower.start, tower.end) == ("外", "タワー-tower", 3, 6)
    assert to.pos1 == "助詞"
    assert (went.lemma, went.conjugation) == ("行く", "連用形-促音便")


def test_an_unknown_word_has_empty_fields():
    [token] = tokenize("ヌポヌポ")
    assert (token.unknown, token.lemma, token.reading, token.goshu) == (True, "", "", "")


def test_a_nul_does_not_end_the_text():
    assert [token.surface for token in tokenize("猫\0犬\ud800鳥")] == ["猫", "犬", "鳥"]


def test_long_text_is_cut_at_a_pause():
    assert {token.surface for token in tokenize("チョコレート、" * 700)} == {"チョコレート", "、"}


@settings(derandomize=True, deadline=None, max_examples=150)
@given(st.text(st.characters(exclude_categories=()) | st.sampled_from("猫がタワー \n\t*,"), max_size=500))
def test_every_token_is_where_it_says(text):
    for token in tokenize(text):
        assert text[token.start : token.end] == token.surface
