import gc
import shutil

import pytest
import torch
from hypothesis import HealthCheck, settings

from tests.support.chromium import chromium

_untimed = settings(deadline=None, database=None, suppress_health_check=[HealthCheck.too_slow])
settings.register_profile("seeded", _untimed, derandomize=True, max_examples=100)
settings.register_profile("quick", _untimed, derandomize=True, max_examples=15)
# For a wider search: pytest tests/core --hypothesis-profile=thorough
settings.register_profile("thorough", _untimed, derandomize=False, max_examples=3000)
settings.load_profile("seeded")

torch.set_num_threads(1)  # as in the server

# PyTorch Geometric 2.8, which we compare with, calls this on import. Torch 2.16 has dropped it.
if not hasattr(torch.jit, "script"):
    torch.jit.script = lambda uncompiled: uncompiled


def pytest_collection_finish():
    gc.freeze()  # as in the server


@pytest.fixture(scope="session", autouse=True)
def _rooms_apart(tmp_path_factory):
    """The servers that tests start inherit this, and so leave the user's own rooms alone."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("GCN_LAB_ROOMS", str(tmp_path_factory.mktemp("rooms") / "rooms.sqlite3"))
        yield


# Here, since the install tests need it too and a thread can run only one Playwright.
@pytest.fixture(scope="session")
def browser():
    # The same engine, without the browser around it that makes each new tab slow.
    with chromium(shutil.which("chromium-headless-shell")) as instance:
        yield instance
