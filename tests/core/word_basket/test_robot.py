from core.games.word_basket.robot import STRENGTHS
from tools.benchmarks.robot import MODEST_VOCABULARY, persons_share


def test_the_strengths_differ_and_the_weakest_loses_to_a_modest_vocabulary():
    weak, normal, strong = (persons_share(each, MODEST_VOCABULARY, range(40)) for each in STRENGTHS)
    assert weak > 0.6
    assert weak > normal + 0.2
    assert normal > strong + 0.1
