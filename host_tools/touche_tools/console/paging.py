"""The part of a long list that one page shows."""

from typing import Annotated

from touche_tools.console.forms import Form, between
from touche_tools.console.page import Page


class _Wanted(Form):
    page: Annotated[int, between(1, 10**6)] = 1


class Part:
    def __init__(self, page: Page, total: int, size: int) -> None:
        self.total, self.size = total, size
        self._url = page.request.url
        last = max(1, -(-total // size))
        self._number = min(page.form(_Wanted).page, last)
        self.start = (self._number - 1) * size
        self.end = min(self.start + size, total)

    def link(self, step: int) -> str:
        return "?" + self._url.include_query_params(page=self._number + step).query
