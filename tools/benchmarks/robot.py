"""How often each strength of the robot beats a simulated player: `python -m tools.benchmarks.robot`."""

from collections.abc import Iterable
from itertools import chain, pairwise
from random import Random
from statistics import median

from core.game import Context
from core.games.word_basket.commands import BasketCommand
from core.games.word_basket.deck import KANA
from core.games.word_basket.live import LiveAgainstRobot
from core.games.word_basket.robot import STRENGTHS, AgainstRobot, Strength
from core.games.word_basket.suggestions import HARDEST_LEVEL, playable
from core.japanese.vocabulary import EverydayWord, everyday_words
from core.moves import SECOND, Command, Said
from core.notebook import Notebook

GAMES = 300
MODEST_VOCABULARY = 400
VOCABULARIES = (150, MODEST_VOCABULARY, 1000)
PASSES_BEFORE_RESET = 2
MAX_MOVES = 400
_PERSON = "person"


def person_wins(strength: Strength, vocabulary: int, seed: int) -> bool:
    """The person knows a random sample of the easiest words. When stuck they pass twice, then reset."""
    rng = Random(seed)
    known = {word.reading for word in rng.sample(_easiest(vocabulary), vocabulary)}
    rules = AgainstRobot(strength)
    game, passes = rules.start(_context(0, rng)).state, 0
    for move in range(1, MAX_MOVES):
        now = move * 10 * SECOND
        if words := [
            throw.word for throw in playable(game, _PERSON, HARDEST_LEVEL) if throw.reading in known
        ]:
            said, passes = Said(player=_PERSON, typed_at=now, text=rng.choice(words)), 0
        else:
            command = Command.PASS if passes < PASSES_BEFORE_RESET else BasketCommand.RESET
            said = Said(player=_PERSON, typed_at=now, command=command)
            passes = passes + 1 if command is Command.PASS else 0
        game = rules.play(game, said, _context(now, rng)).state
        if game.winner:
            return game.winner == _PERSON
    return False


def persons_share(strength: Strength, vocabulary: int, seeds: Iterable[int]) -> float:
    results = [person_wins(strength, vocabulary, seed) for seed in seeds]
    return sum(results) / len(results)


def seconds_per_word(strength: Strength, seed: int) -> list[float]:
    """In ライブ, with nobody else playing, until it goes out."""
    rng, rules = Random(seed), LiveAgainstRobot(strength)
    game = rules.act(rules.start(_context(1, rng)).state, _context(1, rng), was_watched=False).state
    times = [0]
    while not game.winner and len(times) < MAX_MOVES:
        now = rules.due_at(game)
        game = rules.act(game, _context(now, rng), was_watched=True).state
        times += [now] * (game.words_played + 1 - len(times))
    return [(later - earlier) / SECOND for earlier, later in pairwise(times)]


def _easiest(at_least: int) -> list[EverydayWord]:
    words = [word for kana in KANA for word in everyday_words(kana)]
    for level in range(1, HARDEST_LEVEL):
        if len(easy := [word for word in words if word.level <= level]) >= at_least:
            return easy
    return words


def _context(now: int, rng: Random) -> Context:
    return Context(now, rng, (_PERSON,), {}, Notebook())


def main() -> None:
    print(f"Games that the person wins, of {GAMES}\n")
    print("| Words the person knows | " + " | ".join(strength.names[0] for strength in STRENGTHS) + " |")
    print("|---" * (len(STRENGTHS) + 1) + "|")
    for vocabulary in VOCABULARIES:
        shares = (persons_share(strength, vocabulary, range(GAMES)) for strength in STRENGTHS)
        print(f"| {vocabulary:,} | " + " | ".join(f"{share:.0%}" for share in shares) + " |")
    print("\nIn ライブ, left to itself: median seconds\n")
    for strength in STRENGTHS:
        games = [seconds_per_word(strength, seed) for seed in range(GAMES)]
        per_word, in_all = median(chain.from_iterable(games)), median(map(sum, games))
        print(f"{strength.names[0]}: {per_word:.0f} a word, {in_all:.0f} to go out")


if __name__ == "__main__":
    main()
