"""What to do about a game file that cannot be used.

No command suggested here writes or copies through a name, which another user could make a link.
`mv` and `rm` act on the name itself, and `chmod` is withheld where such a link is on the way.
"""

import os
from collections.abc import Iterator

from ttt_cli.cli.advice.losses import restore_command
from ttt_cli.cli.advice.seating import first_game
from ttt_cli.cli.output.quoting import unix_commands
from ttt_cli.cli.session import Session
from ttt_cli.storage import errors
from ttt_cli.storage.conflicts import copies_of
from ttt_cli.storage.diagnosis import foreign_link
from ttt_cli.system import native

_ELSEWHERE = "choose another place with --file, --game or TTT_DIR"


def advise(error: errors.StorageError, session: Session) -> Iterator[str]:
    path, link = error.path, foreign_link(error.path)
    if link:
        yield f"{_link(link)}, and another user could have made it."
    elif os.path.islink(path):
        yield f"{_link(path)}."
    match error:
        case errors.DeniedError() | errors.DamagedError() if link:
            yield f"Nothing was changed. Check that the link is meant, or {_ELSEWHERE}."
            if link == path:
                yield _start_again("To remove it", ["rm", path], session)
        case errors.DeniedError():
            yield from _advise_on_permissions(error)
        case errors.MergeConflictError():
            yield "It is untouched. Keep one side, with git checkout --ours or --theirs."
        case errors.DamagedError():
            yield (
                "It is untouched. If it is a game, mend it in an editor; if not, choose another "
                "file with --file or --game."
            )
            yield _set_aside(path, session)
        case errors.LockedError():
            yield "Try again. If it stays locked, resume or end the process that has it open."
        case errors.NewerFormatError():
            yield "Upgrade ttt to go on with this game."
        case errors.NotAGameError() | errors.NotAFileError():
            yield f"Nothing was changed. Check the path, or {_ELSEWHERE}."
            if not os.path.exists(path):
                yield from advise_on_copies(path, session)
        case errors.NoDirectoryError():
            yield "Give a full path in --file or TTT_DIR."
        case errors.MaybeSavedError():
            yield "The move may have been saved all the same."
            yield f"See the board: {session.suggest('show')}"
        case errors.NotSavedError():
            yield "Nothing was saved, and the game is as it was. Mend the cause and try again."
        case _:
            yield f"Mend the cause and try again, or {_ELSEWHERE}."


def advise_on_copies(path: str, session: Session) -> Iterator[str]:
    """For a game that is missing: some sync tools rename both sides of a conflict."""
    for copy in copies_of(path):
        yield f"A sync tool has left the conflict copy {copy}."
        yield f"To look at it: {session.with_game('--file', copy).suggest('show')}"
        yield f"To go on from it: {restore_command(copy, path)}"


def _advise_on_permissions(error: errors.DeniedError) -> Iterator[str]:
    if not (obstacle := error.obstacle):
        yield f"Check that it is not read-only, ask its owner for access, or {_ELSEWHERE}."
        return
    if obstacle.on_smb:
        yield "It is on an SMB share, whose permissions can be changed only on the server."
        yield (
            "For Samba, set 'inherit permissions = yes' on the share. Then, on the server, let "
            "both players write the directory, and the game if it exists."
        )
        return
    command = unix_commands(*obstacle.commands)
    yield f"{obstacle.path} belongs to {obstacle.owner} and has mode {obstacle.mode:03o}."
    if obstacle.audience:
        yield f"You can {_ELSEWHERE}, such as a directory that your group can write."
        condition = f"if it is meant to be open to {obstacle.audience}"
        yield f"Or, {condition}, {obstacle.owner} can run: {command}"
    else:
        yield f"Either {_ELSEWHERE}, or run: {command}"


def _set_aside(path: str, session: Session) -> str:
    aside = path + ".bad"
    # Where others can write, a name that they cannot guess is one that they cannot have taken.
    if os.path.lexists(aside) or native.others_control(path):
        aside += "-" + os.urandom(4).hex()
    if os.path.islink(path):
        path = os.path.realpath(path)
        session = session.with_game("--file", path)
    return _start_again("To set it aside", ["mv", path, aside], session)


def _start_again(purpose: str, first: list[str], session: Session) -> str:
    if command := unix_commands(first):
        return f"{purpose} and start again: {command} && {first_game(session)}"
    return f"To start again, rename or remove it, and then: {first_game(session)}"


def _link(path: str) -> str:
    return f"{path} is a link to {os.path.realpath(path)}"
