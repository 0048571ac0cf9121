from hypothesis import HealthCheck, settings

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
