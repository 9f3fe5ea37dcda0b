"""All that differs by platform. `posix` and `windows` have the same functions; `native` is ours."""

import sys

if sys.platform == "win32":
    from ttt_cli.system import windows as native
else:
    from ttt_cli.system import posix as native

__all__ = ["native"]
