import random

import pytest

from kubelint_net.syntax import markers


@pytest.mark.parametrize("kept", [0, 10**6])
def test_it_finds_what_a_plain_search_finds(monkeypatch, kept):
    monkeypatch.setattr(markers, "_MOST_CHARACTERS_KEPT", kept)
    rng = random.Random(1)
    wanted = ["ab", "abc", "ca", "b c", " cc", "aa ", "a: b"]
    search = markers.MarkerSearch(wanted)
    for _ in range(2000):
        text = "".join(rng.choices("abc: \n", k=rng.randrange(12)))
        assert search.found_in(text) == {marker for marker in wanted if marker in text}
