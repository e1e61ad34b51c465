"""データ削除: only the exact answer, from whoever asked, once they have had time to read the question."""

from msgspec.structs import replace

from core.game import Step, inform
from core.japanese.kana import fold
from core.moves import DOUBLE_TAP, SECOND, Said
from core.table.state import Chat, Erased, Eraser, TableNote

YES, NO = "はい", "いいえ"
TIME_TO_READ = 2 * SECOND


def erase(chat: Chat, said: Said, now: int) -> Step[Chat]:
    answer = fold(said.argument).rstrip("!。.")
    if answer not in ("", YES):
        return inform(replace(chat, eraser=None), TableNote.ERASURE_CANCELLED)
    asked = chat.eraser_at(now)
    if answer and asked and asked.player == said.player and said.typed_at >= asked.may_answer_at:
        return Step(Chat(), (Erased(),))
    # An old ぜんぶ消す asks again, and its second tap must not be taken for the answer.
    eraser = Eraser(said.player, now + (DOUBLE_TAP if answer else TIME_TO_READ))
    return inform(replace(chat, erasure_asked_at=now, eraser=eraser), TableNote.CONFIRM_ERASURE)
