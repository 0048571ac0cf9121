import re

from playwright.sync_api import expect

from boards import TWO_BOXES
from solver import to_link
from visitor import PHONE

NAMES = {"Pushpath", "PyScript", "Pyodide", "idb", "English"}


def english_in_view(visitor):
    labels = """() => [...document.querySelectorAll("[aria-label], [placeholder]")]
        .filter(it => it.checkVisibility()).map(it => it.ariaLabel).join(" ")"""
    text = visitor.page.locator("body").inner_text() + visitor.page.evaluate(labels)
    return set(re.findall("[A-Za-z]{3,}", text)) - NAMES


def test_chinese_follows_the_browser_and_a_switch_is_remembered(newcomer):
    visitor = newcomer(PHONE, locale="zh-CN")
    release = visitor.hold_python_back(to_link(TWO_BOXES, visitor.site))
    visitor.says("把每个箱子都推到目标点上。")
    assert english_in_view(visitor) <= {"Python"}
    release()
    visitor.play("uur")
    visitor.open_file("关.txt", "一些文字")
    visitor.says("没有找到迷宫或推箱子关卡")
    for button in "关卡库", "关闭", "菜单":
        visitor.press(button)
        assert english_in_view(visitor) == set()
    visitor.press("关闭")
    visitor.press("求解")
    visitor.says("最短的走法是")
    visitor.tick("显示方向键")
    steps = visitor.page.locator("#steps")
    expect(steps).to_contain_text("推 ↓1")

    visitor.press("菜单")
    visitor.role("combobox", "语言").select_option(label="English")
    visitor.press("Close")
    visitor.says("The shortest way is")
    expect(steps).to_contain_text("push ↓1")
    expect(visitor.reload().score).to_have_text("3 moves, 0 pushes")
    expect(visitor.page.locator("html")).to_have_attribute("lang", "en")
