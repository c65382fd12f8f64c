"""A one-line counter for long resampling loops."""

import sys
from collections.abc import Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")


def with_progress(iterable: Iterable[T], total: int, show: bool) -> Iterator[T]:
    """Yield the items and, if `show`, count the finished ones on stderr, once per percent.

    >>> list(with_progress("abc", 3, show=False))
    ['a', 'b', 'c']
    """
    if not show:
        yield from iterable
        return
    try:
        print(f"\r0/{total}", end="", file=sys.stderr, flush=True)
        for done, item in enumerate(iterable, start=1):
            yield item
            if 100 * done // total > 100 * (done - 1) // total:
                print(f"\r{done}/{total}", end="", file=sys.stderr, flush=True)
    finally:
        print(file=sys.stderr)
