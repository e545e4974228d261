from pathlib import Path

import pytest
from streamlit.testing.v1 import AppTest

from pages.server.visitors import VISITORS

ROOT = Path(__file__).parents[2]


class App:
    """The app without a browser. Any exception in a run fails the test."""

    def __init__(self, **query):
        self.test = AppTest.from_file(str(ROOT / "pages/server/entry.py"), default_timeout=60)
        self.test.query_params.update(query)
        self.opened = set()
        self.run()

    def run(self):
        for key in self.opened:
            self.test.session_state[key] = True
        self.test.run()
        crashed = len(self.test.exception) > 0
        assert not crashed, "the page raised an exception; see the captured log"
        return self

    @property
    def visitor(self):
        return VISITORS.find(self.test.session_state["secret"])

    @property
    def text(self):
        """Everything said on the page, without the escapes that keep Markdown out."""
        kinds = ("title", "header", "subheader", "markdown", "caption", "code", "text", "metric")
        kinds += ("success", "info", "warning", "error")
        said = [str(each.value) for kind in kinds for each in getattr(self.test, kind)]
        return unescaped("\n".join(said))

    def find(self, kind, label):
        return next(each for each in getattr(self.test, kind) if label in unescaped(each.label))

    def go(self, page):
        self.test.switch_page(str(ROOT / f"pages/{page}.py"))
        return self.run()

    def upload(self, content, name="mine.csv"):
        self.find("file_uploader", "Your file").set_value((name, content.encode(), "text/csv"))
        return self.run()

    def set(self, kind, label, value):
        self.find(kind, label).set_value(value)
        return self.run()

    def type(self, label, text):
        return self.set("text_input", label, text)

    def choose(self, label, option):
        return self.set("selectbox", label, option)

    def example(self, title):
        return self.choose("Data on show", f"Example: {title}")

    def press(self, label):
        self.find("button", label).click()
        return self.run()

    def unfold(self, *keys):
        self.opened.update(keys)
        return self.run()


def unescaped(text):
    return text.replace(":red[]", "").replace("\\", "")


@pytest.fixture
def open_app():
    return App


@pytest.fixture
def app():
    return App()
