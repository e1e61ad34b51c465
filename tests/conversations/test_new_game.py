from pathlib import Path

import pytest

from core import games
from core.games.word_basket.rules import WordBasket
from tests.conversations.harness import NAMES, Group, bot_in_process
from tests.support.line import Fault


def test_a_new_game_is_one_folder_and_one_line(redis_url, steady_bot, monkeypatch):
    # As if tests/odd_one_out lay in core/games.
    monkeypatch.setattr(games, "__path__", [*games.__path__, str(Path(__file__).parents[1])])
    monkeypatch.setattr(games, "FOLDERS", (*games.FOLDERS, "odd_one_out"))
    with bot_in_process(redis_url) as stage:
        group = Group(stage)
        assert "仲間はずれ" in group.say("あおい", "ことばこ")
        assert "だれがあやしい？" in group.start("仲間はずれ", NAMES[:3])
        pushed = [group[name].chat.from_bot[-1].text for name in NAMES[:3]]
        assert pushed == ["お題：うどん", "お題：うどん", "お題：そば"]
        stage.line.fault = lambda call: Fault.bad_request()
        group.say("あおい", "みおが怪しいと思う")
        stage.line.fault = None
        group.expect("""
            はると> /あやしい みお
            bot> あおいさんが投票
            bot> はるとさんが投票
            みお(1:1)> お題
            bot> お題：そば
            みお> あおいは怪しくない
            みお> あおい、あやしい
            bot> 優勝：あおい、はると
        """)


@pytest.mark.parametrize(("method", "capability"), [("public", "HidesAnswers"), ("tick", "HasDeadlines")])
def test_a_method_without_its_capability_stops_the_bot_from_starting(monkeypatch, method, capability):
    monkeypatch.setattr(WordBasket, method, lambda *_: None, raising=False)
    with pytest.raises(TypeError, match=f"WordBasket has `{method}`, so must inherit {capability}"):
        games.load_games()


def test_a_copied_game_is_told_to_change_its_key(monkeypatch):
    monkeypatch.setattr(games, "FOLDERS", (*games.FOLDERS, "word_basket"))
    with pytest.raises(ValueError, match="the key 'word_basket'"):
        games.load_games()
