"""Cards are thrown, unless the phone asks for less."""

import pytest

# The text of everything that starts to move, by script or by style.
WATCH = """() => {
    window.moved = [];
    const animate = Element.prototype.animate;
    Element.prototype.animate = function (...how) {
        moved.push({text: this.textContent, isThrown: true});
        return animate.apply(this, how);
    };
    for (const name of ["animationstart", "transitionrun"]) {
        addEventListener(name, ({target}) => moved.push({text: target.textContent}));
    }
}"""
# A style's animation starts with the next frame.
MOVED = "() => new Promise(done => requestAnimationFrame(() => requestAnimationFrame(() => done(moved))))"


@pytest.fixture
def moved_by_two_plays(duel, phone_of):
    def moved_by_two_plays(preference):
        aoi = phone_of("あおい", reduced_motion=preference)
        aoi.page.evaluate(WATCH)
        aoi.card("こ").tap()
        aoi.send("きんこ")
        aoi.shows("場：こ")
        duel.say("はると", "コアラ")
        aoi.shows("場：ら")
        return aoi.page.evaluate(MOVED)

    return moved_by_two_plays


def test_each_card_that_is_played_flies_once(moved_by_two_plays):
    moved = moved_by_two_plays("no-preference")
    assert [each["text"] for each in moved if "isThrown" in each] == ["こ", "ら"]


def test_nothing_moves_on_a_phone_that_asks_for_less_motion(moved_by_two_plays):
    assert moved_by_two_plays("reduce") == []
