"""Errors and warnings, on standard error. A suggested command ends its line, to be easy to copy."""

import json
from collections.abc import Iterable
from typing import Literal

from ttt_cli.cli.output import streams
from ttt_cli.cli.output.quoting import printable

Severity = Literal["error", "warning"]


def document(severity: Severity, kind: str, lines: Iterable[str]) -> dict[str, object]:
    """An empty line, which is advice that does not apply, is left out."""
    return {severity: kind, "message": "\n".join(printable(line) for line in lines if line)}


def write(
    severity: Severity, kind: str, lines: Iterable[str], *, as_json: bool, **details: object
) -> None:
    content = document(severity, kind, lines) | details
    streams.warn(json.dumps(content) if as_json else f"{severity.title()}: {content['message']}")
