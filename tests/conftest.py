import gc
import os

from hypothesis import HealthCheck, settings

# NumPy's extra threads gain nothing on small pictures, and spin on the cores of other tests.
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

# Seeded, and never timed: the same cases run everywhere, however busy the machine is.
settings.register_profile(
    "pushpath",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=300,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("pushpath")


def pytest_collection_finish():
    """The garbage collector took a tenth of the time, mostly to look through what pytest holds."""
    gc.freeze()
    gc.set_threshold(50_000)
