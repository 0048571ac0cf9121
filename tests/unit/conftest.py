import pytest

from fakes import Tab, load_words

load_words()


@pytest.fixture
def tab():
    return Tab()
