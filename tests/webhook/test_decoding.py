import pytest

from webhook.decoding import decode


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp932"])
@pytest.mark.parametrize(
    "text", ["→ピザ\n→テニス", "①ピザ", "★バス\n★パン", "ｽｰﾌﾟ", "ﾊﾟﾝ\r\nﾊﾞｽ", "お題", "A=1"]
)
def test_a_short_text_is_read_in_the_encoding_it_was_saved_in(text, encoding):
    assert decode(text.encode(encoding)) == text
