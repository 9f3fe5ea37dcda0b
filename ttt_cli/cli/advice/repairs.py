"""What to do about a game file that cannot be used.

Another user could replace the file with a link to something else. So the commands suggested here
are `mv` and `rm`, which do not follow links, and `chmod` only where no such link is on the path.
"""

import os
from collections.abc import Iterator
from contextlib import suppress

from ttt_cli.cli.advice.seating import first_game
from ttt_cli.cli.advice.suggestions import put_copy_in_place, suggest
from ttt_cli.cli.output.quoting import unix_commands
from ttt_cli.cli.session import Session
from ttt_cli.storage import errors
from ttt_cli.storage.codec import FILE_BYTES
from ttt_cli.storage.conflicts import copies_of
from ttt_cli.storage.diagnosis import foreign_link
from ttt_cli.storage.locations import SUFFIX, ancestors, user_data_directory
from ttt_cli.system import permissions

_ELSEWHERE = "choose another place with --file or TTT_DIR"
_ACCESS = {"x": "enter", "rx": "list", "rwx": "add to", "rw": "play in"}


def advise(error: errors.StorageError, session: Session) -> Iterator[str]:
    path, link = error.path, foreign_link(error.path)
    if link or os.path.islink(path):
        doubt = ", and another user could have made it" if link else ""
        yield f"{link or path} is a link to {os.path.realpath(link or path)}{doubt}."
    match error:
        case errors.DeniedError() | errors.DamagedError() if link:
            yield f"Nothing was changed. Check that the link is meant, or {_ELSEWHERE}."
            if link == path:
                yield _start_again("To remove it", ["rm", path], session)
        case errors.DeniedError():
            yield from _advise_on_permissions(error, session)
        case errors.MergeConflictError():
            yield "It is untouched. To keep one side, run git checkout --ours or --theirs on it."
        case errors.DamagedError():
            yield (
                "It is untouched. If it is a game, fix it in an editor; if not, choose another "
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
            yield f"See the board: {suggest(session, 'show')}"
        case errors.NotSavedError():
            yield "Nothing was saved, and the game is as it was. Fix the cause and try again."
        case _:
            yield f"Fix the cause and try again, or {_ELSEWHERE}."


def advise_on_copies(path: str, session: Session) -> Iterator[str]:
    """For a game that is missing: some sync tools rename both sides of a conflict."""
    for copy in copies_of(path):
        yield f"A sync tool has left the conflict copy {copy}."
        yield f"To look at it: {suggest(session.with_game('--file', copy), 'show')}"
        yield f"To go on from it: {put_copy_in_place(copy, path)}"


def _advise_on_permissions(error: errors.DeniedError, session: Session) -> Iterator[str]:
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
    target, command = os.path.realpath(error.path), unix_commands(*obstacle.commands)
    directory = os.path.dirname(target)
    is_an_ancestor = "w" in obstacle.needed and obstacle.path not in (target, directory)
    if is_an_ancestor:
        yield f"The directory {directory} does not exist."
    refusal = f"has mode {obstacle.mode:03o}, so you may not {_ACCESS[obstacle.needed]} it"
    yield f"{obstacle.path} belongs to {obstacle.owner} and {refusal}."
    if obstacle.rightful_owner and (top := _own_directory_to_reclaim(obstacle.path, target)):
        chown = unix_commands(["chown", "-R", obstacle.rightful_owner, top])
        yield f"A run under sudo leaves that. To make all of {top} yours, run as root: {chown}"
    elif not obstacle.opens_to and not is_an_ancestor:
        yield f"Either {_ELSEWHERE}, or run: {command}"
    elif _may_be_a_game(obstacle.path, session):
        yield f"You can {_ELSEWHERE}, such as a directory that your group can write."
        condition = f"if it is meant to be open to {obstacle.opens_to}"
        yield f"Or, {condition}, {obstacle.owner} can run: {command}"
    else:  # To open it would let people in to more than the game.
        yield "Choose another place with --file or TTT_DIR."
        yield 'To share games, make a group directory, as "Playing together" in the manual shows.'


def _own_directory_to_reclaim(obstacle: str, target: str) -> str | None:
    """For a game in the user's data directory: that directory, or the obstacle if it is higher."""
    with suppress(errors.NoDirectoryError):
        if (data := os.path.realpath(user_data_directory())) in ancestors(target):
            return min(obstacle, data, key=len)
    return None


def _may_be_a_game(path: str, session: Session) -> bool:
    try:
        session.file_at(path).peek(patience=0)
    except errors.DeniedError:  # Only its name and its size can be seen.
        looks_like_one = path.endswith(SUFFIX) or os.path.getsize(path) == FILE_BYTES
        return looks_like_one and os.path.isfile(path)
    except (errors.NoGameError, errors.LockedError):
        pass
    except errors.StorageError:
        return False
    return True


def _set_aside(path: str, session: Session) -> str:
    aside = path + ".bad"
    # Another user could put a link at a predictable name, so make it random.
    if os.path.lexists(aside) or permissions.others_could_create(path):
        aside += "-" + os.urandom(4).hex()
    if os.path.islink(path):
        path = os.path.realpath(path)
        session = session.with_game("--file", path)
    return _start_again("To set it aside", ["mv", path, aside], session)


def _start_again(purpose: str, first: list[str], session: Session) -> str:
    if command := unix_commands(first):
        return f"{purpose} and start again: {command} && {first_game(session)}"
    return f"To start again, rename or remove it, and then: {first_game(session)}"
