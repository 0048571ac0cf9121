from playwright.sync_api import expect

from boards import HOPELESS, TWO_BOXES
from visitor import WAIT

COUNT_REPLIES = """() => {
    const post = MessagePort.prototype.postMessage;
    self.replies = 0;
    MessagePort.prototype.postMessage = function (...given) {
        self.replies++;
        return post.apply(this, given);
    };
}"""
AWAIT_REPLIES = """async ([count, wait]) => {
    const end = Date.now() + wait;
    while (replies < count && Date.now() < end) await new Promise((go) => setTimeout(go, 50));
    return replies >= count;
}"""


def test_only_a_hard_level_gets_a_second_worker_and_stop_ends_both(newcomer):
    visitor = newcomer().with_cores(2).visit()
    page = visitor.page
    visitor.open_file("easy.xsb", TWO_BOXES, "easy")
    visitor.press("Solve")
    visitor.says("The shortest way is")
    assert len(page.workers) == 1

    visitor.open_file("hopeless.xsb", HOPELESS, "hopeless")
    with page.expect_worker() as started:
        visitor.press("Solve")
    helper = started.value
    helper.evaluate(COUNT_REPLIES)
    assert helper.evaluate(AWAIT_REPLIES, [40, WAIT])  # One for each slice.
    visitor.press("Stop")
    visitor.says("Stopped.")

    # While the first worker answers this, the helper gets no more than its cancellation.
    helper.evaluate("self.replies = 0")
    visitor.press("Pillars")
    visitor.press("Solve")
    expect(visitor.solution).to_have_value("EESEESEESEESSSSSES")
    assert (len(page.workers), helper.evaluate("replies") <= 2) == (2, True)
