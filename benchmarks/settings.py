"""The product's settings, with the bare views added."""

from scorekeeper.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
