import re
import zlib
from dataclasses import replace
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import ONE_PUSH, PAIR, TWO_BOXES, board, maze, mazes, sokoban_levels
from fakes import ROOT
from solver import Kind, Level, ReadError, read, to_link
from solver.cli import main
from solver.formats import collection_link, link
from solver.formats.collection import Collection
from solver.formats.limits import MAX_BYTES, MAX_LEVELS
from solver.messages import Refusal

PINNED = (ROOT / "tests/fixtures/collection-link.txt").read_text().strip()
THREE = Collection(
    (
        replace(board(ONE_PUSH), title="<b>One</b>", author="Zoë"),
        replace(maze("S9E\n1#1\n111"), title="沼泽"),
        board(TWO_BOXES),
    ),
    "Three & more",
    "A. Designer",
)
WORDS = st.text(st.characters(codec="utf-8"), max_size=5)
LEVELS = st.builds(replace, sokoban_levels() | mazes(costs=True), title=WORDS, author=WORDS)
ONE_SQUARE = {1: b"\0\1\1", 6: b"\0"}


def sealed(fields, opens_on=0):
    plain = link.join_fields(sorted(fields.items()))
    return "#" + link.seal(bytes([opens_on]) + zlib.compress(plain, wbits=-15), 2)


def test_a_link_once_written_is_always_read():
    assert (read(PINNED), collection_link.opens_on(PINNED)) == (THREE, 2)


@given(st.lists(LEVELS, min_size=1, max_size=4), WORDS, WORDS)
def test_any_collection_comes_back_whole(levels, title, author):
    collection = Collection(tuple(levels), title, author)
    fragment = collection_link.encode(collection, opens_on=len(levels))
    assert re.fullmatch("v2-[0-9A-Za-z]+", fragment)
    assert read(fragment) == collection
    assert collection_link.opens_on(fragment) == len(levels)


def test_the_two_kinds_of_link_are_told_apart():
    assert link.is_collection(PINNED)
    assert not link.is_collection(to_link(ONE_PUSH))
    with pytest.raises(ReadError):
        link.decode(PINNED.replace("#v2-", "#v1-"))


def test_every_cut_and_slip_is_noticed():
    places = range(PINNED.index("#v2-") + 4, len(PINNED))
    damaged = [PINNED[:at] for at in places]
    damaged += [PINNED[:at] + slip + PINNED[at + 1 :] for at in places for slip in ("", *"0aZ-")]
    for address in set(damaged) - {PINNED}:
        with pytest.raises(ReadError, match="This link is cut short or damaged"):
            read(address)


def test_links_in_a_letter_are_joined():
    letter = f"Try these ({PINNED}), and then https://example.org/{to_link(ONE_PUSH)}."
    assert list(read(letter)) == [*THREE, board(ONE_PUSH)]


def test_unknown_fields_are_passed_over():
    assert read(sealed(ONE_SQUARE | {99: b"later"}))[0].cells == b"\0"


@pytest.mark.parametrize(
    "address",
    [
        pytest.param(sealed({}), id="no level"),
        pytest.param(sealed(ONE_SQUARE, opens_on=2), id="opens past the end"),
        pytest.param(sealed(ONE_SQUARE | {6: b"\0\0"}), id="spare square"),
        pytest.param(sealed(ONE_SQUARE | {6: b"\x90"}), id="cost 10"),
        pytest.param(sealed(ONE_SQUARE | {4: b"a\xffb"}), id="spare title"),
        pytest.param(sealed({1: b"\1\1\1", 6: b"\x10"}), id="cost in Sokoban"),
        pytest.param(sealed({1: b"\2\1\1", 6: b"\0"}), id="unknown kind"),
        pytest.param(sealed({1: b"\1\x81\1\1", 6: bytes(129)}), id="too wide"),
        pytest.param(sealed({1: b"\0\x81\x10\x81\x10" * 1000}), id="huge boards without squares"),
    ],
)
def test_well_sealed_nonsense_is_refused(address):
    with pytest.raises(ReadError, match="damaged"):
        collection_link.decode(address)


def test_a_link_has_the_limits_of_a_file():
    with pytest.raises(ReadError, match="more than 16 MB"):
        read(sealed(ONE_SQUARE | {2: bytes(MAX_BYTES)}))
    with pytest.raises(ReadError, match="more than 16 MB"):
        read(f"{sealed(ONE_SQUARE | {2: bytes(MAX_BYTES // 2)})}\n" * 3, format="link")
    with pytest.raises(ReadError, match="more than 20,000 levels"):
        read(sealed({field: value * (MAX_LEVELS + 1) for field, value in ONE_SQUARE.items()}))


@pytest.mark.parametrize("side", [440, 2049])
def test_too_long_a_link_is_refused_by_its_code(side):
    noise = Random(1).randbytes(side * side).translate(bytes([0, 1]) * 128)
    with pytest.raises(Refusal) as refusal:
        collection_link.encode(Collection((Level(Kind.MAZE, side, side, noise),)))
    assert refusal.value.message.code == "collection_too_long"


def test_an_unreadable_level_is_named():
    unread = Level(Kind.SOKOBAN, 0, 0, b"", faults=("Row 2 is odd.",))
    with pytest.raises(Refusal, match=r"Level 2 cannot go into a link\. Row 2 is odd"):
        collection_link.encode(Collection((board(ONE_PUSH), unread)))


def test_commands_read_what_link_prints(tmp_path, capsys):
    (source := tmp_path / "pair.xsb").write_text(PAIR)
    assert main(["link", str(source), "--collection", "--base", "https://example.org/#old"]) == 0
    (address,) = capsys.readouterr().out.split()
    assert address.startswith("https://example.org/#v2-")
    assert main(["list", address]) == 0
    assert [line.split()[-1] for line in capsys.readouterr().out.splitlines()] == ["One", "Two"]
    assert main(["solve", address, "--level", "1"]) == 0
    assert capsys.readouterr().out.endswith("\nR\n")
    assert main(["list", address[:-3]]) == 2
    assert "cut short or damaged" in capsys.readouterr().err
