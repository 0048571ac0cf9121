import pytest

from app.state.examples import example
from boards import THREE_BOXES, board, maze
from solver import ReadError, verify
from solver.messages import readable

CORNER = maze("#####\n#S  #\n###E#")


@pytest.mark.parametrize(
    ("answer", "message"),
    [
        ("E" * 9 + "S" * 9, "valid, one of 48,620 shortest"),
        ("EWEW" + "E" * 9 + "S" * 9, "valid, 4 moves too long"),
        ("EEEEEEN", "hits a wall at step 7"),
        ("EE", "ends after 2 moves at row 2, column 4, not at an exit"),
    ],
)
def test_verdicts(answer, message):
    verdict = verify(example("open_room"), answer)
    assert (verdict.message, verdict.valid) == (message, message.startswith("valid"))


@pytest.mark.parametrize(
    "answer",
    [
        "EES",
        "ees",
        "RRD",
        "rrd",
        "2rd",
        "['E', 'E', 'S']",
        "right, right, down",
        "→→↓",
        "E -> E -> S",
        "[(1, 1), (1, 2), (1, 3), (2, 3)]",
        "(1,2) -> (1,3) -> (2,3)",
        "[[1,1],[2,1],[3,1],[3,2]]",
        "2,2 2,3 2,4 3,4",
        [(1, 1), (1, 2), (1, 3), (2, 3)],
    ],
)
def test_every_spelling_gives_the_same_moves(answer):
    verdict = verify(CORNER, answer)
    assert (verdict.solution, verdict.message) == ("EES", "valid, the only shortest")


def test_letter_case_of_lurd_does_not_matter():
    assert verify(example("three_boxes"), THREE_BOXES.swapcase()).solution == THREE_BOXES


def test_faults_name_their_step():
    assert verify(board("@$$.."), "r").message == "pushes a box into another box at step 1"
    assert verify(board("@$."), "rr").message == "pushes a box into a wall at step 2"
    assert verify(CORNER, "(1,1) (1,2) (2,3)").message.endswith("no neighbour at step 2")
    assert verify(CORNER, "(7,7) (7,8)").message.startswith("does not begin at the start")


@pytest.mark.parametrize("answer", ["EEx", "EEd", "(1,1) (1", "999999999999r", "3(r", "1.5, 2"])
def test_what_is_no_answer_is_refused(answer):
    with pytest.raises(ReadError):
        verify(CORNER, answer)


def test_an_unfinished_search_claims_nothing():
    verdict = verify(example("three_boxes"), THREE_BOXES, node_limit=1)
    assert (verdict.valid, verdict.shortest) == (True, None)
    assert "not known" in verdict.message


def test_huge_counts_are_readable():
    assert str(readable(25 * 10**5000 + 10**4999)) == "about 2.5 x 10^5001"


@pytest.mark.parametrize(
    "answer", ["左左上", "向左，向左，向上", "←2 ↑1", "←2 ↑", "2←↑", "左2上1", "西西北"]
)
def test_chinese_moves_and_the_pages_arrow_list(answer):
    assert verify("E##\n..S", answer).solution == "WWN"
