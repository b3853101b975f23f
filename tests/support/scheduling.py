"""Divides the test files between two processes, each of which has a server of its own.

Most of a server's time goes into planning statements that it has not seen before. So the files
stand in one row: those that publish, those that need no server, and those that ask questions. The
processes start from opposite ends, and whichever is quicker takes more of the middle.
"""

import pytest
from places import TESTS
from xdist.scheduler import LoadFileScheduling

PUBLISHING = (
    "platform/server/test_local_server.py",
    "platform/sync/",
    "queries/publishing/test_publishing",
    "platform/test_indexing.py",
)
# It makes and drops an index, at which a server forgets every plan. So it stands at an end.
LAST = "queries/search/test_search.py"


class FromBothEnds(LoadFileScheduling):
    def _assign_work_unit(self, node):
        if self.nodes.index(node) % 2:
            self.workqueue.move_to_end(next(reversed(self.workqueue)), last=False)
        super()._assign_work_unit(node)


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_make_scheduler(config, log):
    config.option.loadscopereorder = False
    return FromBothEnds(config, log)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    served = {item.path for item in items if _uses_the_server(item)}

    def place(item):
        name = item.path.relative_to(TESTS).as_posix()
        publishing = (n for n, start in enumerate(PUBLISHING) if name.startswith(start))
        return next(publishing, len(PUBLISHING) + (item.path in served) + (name == LAST))

    items.sort(key=place)


def _uses_the_server(item):
    return "address" in item.fixturenames or item.get_closest_marker("chromium")
