import random

from ompt_lint.source import sieve


def test_a_sieve_gives_what_its_test_gives_also_once_it_has_forgotten(monkeypatch):
    monkeypatch.setattr(sieve, "_MAX_KEPT", 20)
    draw, odd = random.Random(1), sieve.Sieve(lambda text: int(text) % 2)
    for _ in range(200):
        texts = {str(draw.randrange(60)) for _ in range(draw.randrange(12))}
        assert odd(texts) == {text for text in texts if text[-1] in "13579"}


def test_matching_takes_whole_words_and_containing_any_part():
    words = {"frame", "enter_frame", "state"}
    assert sieve.matching("frame|state")(words) == {"frame", "state"}
    assert sieve.containing("frame")(words) == {"frame", "enter_frame"}
