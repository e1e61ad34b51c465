from tests.conversations.harness import NAMES, Group, bot_in_process
from tests.odd_one_out.game import OddOneOut, OddOneOutView
from tests.support.line import Fault
from webhook.bot import parts
from webhook.views.catalog import hosted_games
from webhook.views.scene import Hosted


def test_a_new_game_is_its_folder_its_view_and_one_line(redis_url, steady_bot, monkeypatch):
    one_line = {"odd_one_out": Hosted(OddOneOut(), OddOneOutView())}
    monkeypatch.setattr(parts, "hosted_games", lambda topics: hosted_games(topics) | one_line)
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
