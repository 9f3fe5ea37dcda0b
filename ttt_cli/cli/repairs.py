"""What to do about a game file that cannot be used.

No command suggested here writes or copies through a name, which another user could make a link.
They rename or remove, and those act on the name itself.
"""

import os
from collections.abc import Iterator

from ttt_cli.cli.output.quoting import quote
from ttt_cli.cli.session import Session
from ttt_cli.storage import errors
from ttt_cli.storage.diagnosis import foreign_link
from ttt_cli.system import native

_ELSEWHERE = "choose another place with --file, --game or TTT_DIR"


def advise_on_storage(error: errors.StorageError, session: Session) -> Iterator[str]:
    path, link = error.path, foreign_link(error.path)
    if link:
        yield f"{_link(link)}, and another user could have made it."
    elif os.path.islink(path):
        yield f"{_link(path)}."
    match error:
        case errors.DeniedError() | errors.DamagedError() if link:
            yield f"Nothing was changed. Check that the link is meant, or {_ELSEWHERE}."
            if link == path:
                yield f"To remove it and start a game: rm {quote(path)} && {session.suggest('new')}"
        case errors.DeniedError():
            yield from _advise_on_permissions(error)
        case errors.MergeConflictError():
            yield "It is untouched. Keep one side, with git checkout --ours or --theirs."
        case errors.DamagedError():
            yield (
                "It is untouched. If it is a game, mend it in an editor; if not, choose another "
                "file with --file or --game."
            )
            yield f"To set it aside and start again: {_start_again(path, session)}"
        case errors.LockedError():
            yield "Try again. If it stays locked, resume or end the process that has it open."
        case errors.NewerFormatError():
            yield "Upgrade ttt to go on with this game."
        case errors.NotAGameError() | errors.NotAFileError():
            yield f"Nothing was changed. Check the path, or {_ELSEWHERE}."
        case errors.NoDirectoryError():
            yield "Give a full path in --file or TTT_DIR."
        case errors.MaybeSavedError():
            yield "The move may have been saved all the same."
            yield f"See the board: {session.suggest('show')}"
        case errors.NotSavedError():
            yield "Nothing was saved, and the game is as it was. Mend the cause and try again."
        case _:
            yield f"Mend the cause and try again, or {_ELSEWHERE}."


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
    command = " && ".join(" ".join(map(quote, words)) for words in obstacle.commands)
    yield f"{quote(obstacle.path)} belongs to {obstacle.owner} and has mode {obstacle.mode:03o}."
    if obstacle.audience:
        yield f"You can {_ELSEWHERE}, such as a directory that your group can write."
        condition = f"if it is meant to be open to {obstacle.audience}"
        yield f"Or, {condition}, {obstacle.owner} can run: {command}"
    else:
        yield f"Either {_ELSEWHERE}, or run: {command}"


def _start_again(path: str, session: Session) -> str:
    aside = path + ".bad"
    # Where others can write, a name that they cannot guess is one that they cannot have taken.
    if os.path.lexists(aside) or native.others_control(path):
        aside += "-" + os.urandom(4).hex()
    if os.path.islink(path):
        path = os.path.realpath(path)
        session = Session({"--file": path})
    return f"mv {quote(path)} {quote(aside)} && {session.suggest('new')}"


def _link(path: str) -> str:
    return f"{quote(path)} is a link to {quote(os.path.realpath(path))}"
