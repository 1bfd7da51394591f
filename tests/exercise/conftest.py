from tests.execute.conftest import build, clang

__all__ = ["build", "clang"]
