import re
import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.state.examples import example
from boards import ONE_PUSH, board
from solver import Kind, Level, ReadError, read, to_link
from solver.formats import link


@st.composite
def drawings(draw):
    width, height = draw(st.integers(1, 20)), draw(st.integers(1, 20))
    cells = draw(st.binary(min_size=width * height, max_size=width * height))
    kind = draw(st.sampled_from([Kind.MAZE, Kind.SOKOBAN]))
    words = st.text(st.characters(categories=["L", "N", "P", "S"]))
    return Level(kind, width, height, bytes(cell & 15 for cell in cells), draw(words), draw(words))


@given(drawings())
def test_any_drawing_comes_back_whole(level):
    address = to_link(level, "https://example.org/any/path/?x=1#old")
    assert re.fullmatch(r"https://example\.org/any/path/\?x=1#v1-[0-9A-Za-z]+", address)
    assert read(address)[0] == level


@pytest.mark.parametrize("name", ["corridors", "open_room", "pillars", "three_boxes"])
def test_examples_are_short(name):
    assert len(to_link(replace(example(name), title=""))) <= 80


def test_no_cut_or_slip_gives_another_board():
    whole = to_link(example("pillars"))
    damaged = [whole[:cut] for cut in range(1, len(whole))]
    damaged += [whole[:at] + whole[at + 1 :] for at in range(1, len(whole))]
    damaged += [
        whole[:at] + slip + whole[at + 1 :]
        for at in range(1, len(whole))
        for slip in "0aZ9"
        if slip != whole[at]
    ]
    for address in damaged:
        with pytest.raises(ReadError, match="damaged"):
            link.decode(address)


def test_link_inside_a_sentence():
    level = board(ONE_PUSH)
    assert read(f"Try this (https://example.org/{to_link(level)}).")[0] == level
    assert read(f"Try https://example.org/{to_link(level)}.")[0] == level


def test_moves_and_step_travel_too():
    carried = link.Link(board(ONE_PUSH), "R", 1)
    assert link.decode(link.encode(carried)) == carried
    with pytest.raises(ReadError):
        link.decode(link.encode(link.Link(board(ONE_PUSH), "uuu")))


def sealed(plain):
    packed = zlib.compress(plain, wbits=-15)
    return "#v1-" + link._to_base62(packed + link._checksum(packed))


def test_unknown_fields_are_passed_over():
    assert read(sealed(b"\1\3\0\1\1" + b"\x63\2hi"))[0].cells == b"\0"


@pytest.mark.parametrize(
    "plain",
    [
        bytes(50 << 20),
        b"\1\7\0\xff\xff\x7f\xff\xff\x7f",
        b"\1\3\0\0\0",
        b"\1\3\7\1\1",
        b"\1\4\0\1\1\2",
    ],
    ids=["inflates", "huge", "empty", "unknown kind", "stray bit"],
)
def test_well_sealed_nonsense_is_refused(plain):
    with pytest.raises(ReadError):
        read(sealed(plain))


def test_newer_version_says_so():
    with pytest.raises(ReadError, match="newer Pushpath"):
        read("https://example.org/#v3-abcdef")


@pytest.mark.parametrize("moves", ["x", "R?", "\0", "é"])
def test_a_link_whose_moves_are_no_moves_is_refused(moves):
    with pytest.raises(ReadError, match="damaged"):
        link.decode(link.encode(link.Link(read(ONE_PUSH)[0], moves)))
