"""Keeps BLAS on one thread for work that is made of many small matrices.

There, its other threads spend more time spinning between calls than they save.
"""

import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from functools import cache

from threadpoolctl import ThreadpoolController

_controller = cache(ThreadpoolController)
# The limit is the whole process's. Only one caller at a time sets it, and so restores it rightly.
_SETTING = threading.Lock()


@contextmanager
def one_blas_thread() -> Iterator[None]:
    with ExitStack() as undo:
        if _SETTING.acquire(blocking=False):
            undo.callback(_SETTING.release)
            undo.enter_context(_controller().limit(limits=1, user_api="blas"))
        yield
