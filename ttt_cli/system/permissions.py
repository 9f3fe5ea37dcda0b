"""Unix owners, modes and access control lists: what a new file gets, and what keeps a user out."""

import grp
import os
import pwd
import stat
import struct
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from typing import Any, NamedTuple

_OWNER, _GROUP, _EVERYONE = 0o700, 0o770, 0o777
_PERMISSION_BITS = {"r": os.R_OK, "w": os.W_OK, "x": os.X_OK}
_CLASS_SHIFTS = {"u": 6, "g": 3, "a": 0}
_ACL_OUTSIDERS = {0x08, 0x20}  # The tags of ACL entries for another group and for everyone else.


class Obstacle(NamedTuple):
    """A file or directory that keeps this user out, until its owner runs `commands`."""

    path: str
    owner: str
    mode: int
    needed: str  # The access that it refuses, such as "rw".
    commands: list[list[str]]
    opens_to: str | None  # Whom the commands let in. None if this user is the owner.
    on_smb: bool  # An SMB mount makes up the owner and mode, so the commands do nothing.
    rightful_owner: str | None  # This user, if root made it inside a directory of theirs.


assert sys.platform != "win32"


def create_empty(path: str, mode: int, *, is_directory: bool) -> None:
    """Make an empty file or a directory that is as writable as the directory around it."""
    directory = os.path.dirname(path)
    access = _access_for_new_file(directory) & mode
    with _umask_allowing(access) as umask:
        if is_directory:
            os.mkdir(path, mode)
        else:
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
    # Some filesystems have no owners or modes, or cannot sync a directory.
    if access & ~_OWNER:
        with suppress(OSError), _opened(path, os.O_NOFOLLOW | os.O_NONBLOCK) as descriptor:
            _set_group_and_mode(descriptor, _uncached_group(directory), access, umask)
    with suppress(OSError), _opened(directory, os.O_DIRECTORY) as descriptor:
        os.fsync(descriptor)


def find_obstacle(path: str, needed: str) -> Obstacle | None:
    """Say why `path` refuses the access `needed`, such as "rw", if its permissions are to blame."""
    directory = os.path.dirname(path)
    status, parent = os.stat(path), os.stat(directory)
    bits = sum(_PERMISSION_BITS[letter] for letter in needed)
    my_groups = {os.getegid(), *os.getgroups()}
    me = _name(pwd.getpwuid, os.geteuid()) or str(os.geteuid())

    def chmod(users: str) -> list[list[str]]:
        granted = status.st_mode >> _CLASS_SHIFTS[users] & bits
        if granted == bits:
            return []
        return [["chmod", f"{users}+{needed}", path]]

    if status.st_uid == os.geteuid():
        opens_to, commands = None, chmod("u")
    elif _acl(path) or _acl(directory):
        opens_to, commands = "you", [["setfacl", "-m", f"u:{me}:{needed}", path]]
    elif status.st_gid in my_groups:
        opens_to, commands = "its group", chmod("g")
    elif parent.st_gid in my_groups and parent.st_mode & stat.S_IWGRP:
        group = _name(grp.getgrgid, parent.st_gid) or str(parent.st_gid)
        opens_to, commands = "its group", [["chgrp", group, path], *chmod("g")]
    else:
        opens_to, commands = "every user of the machine", chmod("a")
    owner = _name(pwd.getpwuid, status.st_uid) or f"user {status.st_uid}"
    mode, on_smb = stat.S_IMODE(status.st_mode), _is_smb(status.st_dev)
    rightful_owner = me if status.st_uid == 0 and _is_under_my_directory(directory) else None
    if not commands and not on_smb:
        return None
    return Obstacle(path, owner, mode, needed, commands, opens_to, on_smb, rightful_owner)


def others_could_create(path: str) -> bool:
    """Whether another user could have created this file or link, or could create one beside it."""
    try:
        itself, directory = os.lstat(path), os.stat(os.path.dirname(path))
    except OSError:
        return True
    is_open = directory.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return bool(is_open or {itself.st_uid, directory.st_uid} - {0, os.geteuid()})


def _access_for_new_file(directory: str) -> int:
    """Let those who can write the directory write the file: they could replace it anyway."""
    mode = os.stat(directory).st_mode
    # In a sticky directory they could not, and a default ACL sets a new file's access by itself.
    if mode & stat.S_ISVTX or _acl(directory, "default"):
        return _OWNER
    # An ACL can forbid some users to write even though the mode allows it. They must stay out.
    denied = {tag for tag, bits, _ in _acl(directory) if not bits & os.W_OK}
    if mode & stat.S_IWOTH and not denied:
        return _EVERYONE
    return _GROUP if mode & stat.S_IWGRP and denied <= _ACL_OUTSIDERS else _OWNER


def _uncached_group(directory: str) -> int:
    """Another process may have just set the group. Opening the directory clears NFS's cache."""
    with suppress(OSError), _opened(directory, os.O_DIRECTORY):
        pass
    return os.stat(directory).st_gid


def _set_group_and_mode(descriptor: int, group: int, access: int, umask: int) -> None:
    """Give a new file its directory's group, and any access that a file server's umask took off."""
    created = os.fstat(descriptor)
    mode = stat.S_IMODE(created.st_mode)
    if created.st_gid != group:
        try:
            os.fchown(descriptor, -1, group)
        except OSError:
            if not access & stat.S_IWOTH:
                # The file stays in its creator's group, so take back the access meant for another.
                os.fchmod(descriptor, mode & ~(umask & stat.S_IRWXG))
                return
    if access & ~mode:
        os.fchmod(descriptor, mode | access)


def _acl(path: str, kind: str = "access") -> list[tuple[int, int, int]]:
    """The tag, permission bits and id of each entry. Only Linux shows them."""
    if sys.platform == "linux" and hasattr(os, "getxattr"):  # Some builds for musl lack it.
        with suppress(OSError):
            return list(
                struct.iter_unpack("<HHI", os.getxattr(path, f"system.posix_acl_{kind}")[4:])
            )
    return []


def _is_under_my_directory(directory: str) -> bool:
    """Whether the nearest directory that is not root's, from this one up, is this user's."""
    while not (uid := os.stat(directory).st_uid) and directory != os.sep:
        directory = os.path.dirname(directory)
    return uid == os.geteuid() != 0


def _is_smb(device: int) -> bool:
    if not hasattr(os, "major"):  # It is a C macro, which a build may not have found.
        return False
    number = b"%d:%d" % (os.major(device), os.minor(device))
    with suppress(OSError), open("/proc/self/mountinfo", "rb") as mounts:
        for fields in map(bytes.split, mounts):
            if fields[2] == number:
                return fields[fields.index(b"-") + 1] in (b"cifs", b"smb3")
    return False


def _name(look_up: Callable[[int], tuple[Any, ...]], user_or_group_id: int) -> str | None:
    try:
        return str(look_up(user_or_group_id)[0])
    except KeyError:
        return None


@contextmanager
def _umask_allowing(access: int) -> Iterator[int]:
    """Loosen the umask for `access`, so that a new file is created with its final mode."""
    umask = os.umask(0o077)
    os.umask(umask & ~access)
    try:
        yield umask
    finally:
        os.umask(umask)


@contextmanager
def _opened(path: str, flags: int) -> Iterator[int]:
    descriptor = os.open(path, os.O_RDONLY | flags)
    try:
        yield descriptor
    finally:
        os.close(descriptor)
