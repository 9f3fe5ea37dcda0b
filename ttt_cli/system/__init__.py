"""All that differs by platform. No other layer asks where it runs."""

import sys

if sys.platform == "win32":
    # Its files have no modes or owners, so the one module stands in for both.
    from ttt_cli.system import windows as native
    from ttt_cli.system import windows as permissions  # noqa: F401
else:
    from ttt_cli.system import posix as native

__all__ = ["native"]
