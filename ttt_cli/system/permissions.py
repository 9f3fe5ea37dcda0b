"""Unix owners, modes and access control lists: what a new file gets, and what keeps a user out."""

import grp
import os
import pwd
import stat
import struct
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NamedTuple

_OWNER, _GROUP, _EVERYONE = 0o700, 0o770, 0o777
_PERMISSION_BITS = {"r": os.R_OK, "w": os.W_OK, "x": os.X_OK}
_CLASS_SHIFTS = {"u": 6, "g": 3, "a": 0}
_ACL_NAMED_GROUP, _ACL_OTHERS = 0x08, 0x20


class Obstacle(NamedTuple):
    """A file or directory that keeps this user out, until its owner runs `commands`."""

    path: str
    owner: str
    mode: int
    needed: str  # The access that it refuses, such as "rw".
    commands: list[list[str]]
    audience: str | None  # Whom the commands let in. None if the owner is this user.
    on_smb: bool  # There the owner and mode are made up, and the commands do nothing.
    rightful_owner: str | None  # This user, if root made it inside a directory of theirs.


assert sys.platform != "win32"


def create_empty(path: str, mode: int, *, is_directory: bool) -> None:
    """Make an empty file or a directory that is as writable as the directory around it."""
    directory = os.path.dirname(path)
    access = _shared_access_bits(directory) & mode
    with _umask_allowing(access) as umask:
        if is_directory:
            os.mkdir(path, mode)
        else:
            os.close(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode))
    # Some filesystems have no owners or modes, or cannot sync a directory.
    if access & ~_OWNER:
        with suppress(OSError), _opened(path, os.O_NOFOLLOW | os.O_NONBLOCK) as descriptor:
            _share(descriptor, _current_group(directory), access, umask)
    with suppress(OSError), _opened(directory, os.O_DIRECTORY) as descriptor:
        os.fsync(descriptor)


def find_obstacle(path: str, needed: str) -> Obstacle | None:
    """Say why `path` refuses the access `needed`, such as "rw", if its permissions are to blame."""
    directory = os.path.dirname(path)
    status, parent = os.stat(path), os.stat(directory)
    bits = sum(_PERMISSION_BITS[letter] for letter in needed)
    my_groups = {os.getegid(), *os.getgroups()}
    me = _user_name(os.geteuid()) or str(os.geteuid())

    def chmod(chmod_class: str) -> list[list[str]]:
        granted = status.st_mode >> _CLASS_SHIFTS[chmod_class] & bits
        return [] if granted == bits else [["chmod", f"{chmod_class}+{needed}", path]]

    if status.st_uid == os.geteuid():
        audience, commands = None, chmod("u")
    elif _acl(path) or _acl(directory):
        audience, commands = "you", [["setfacl", "-m", f"u:{me}:{needed}", path]]
    elif status.st_gid in my_groups:
        audience, commands = "its group", chmod("g")
    elif parent.st_gid in my_groups and parent.st_mode & stat.S_IWGRP:
        audience, commands = "its group", [["chgrp", _group_name(parent.st_gid), path], *chmod("g")]
    else:
        audience, commands = "every user of the machine", chmod("a")
    owner = _user_name(status.st_uid) or f"user {status.st_uid}"
    mode, on_smb = stat.S_IMODE(status.st_mode), _is_smb(status.st_dev)
    rightful_owner = me if status.st_uid == 0 and _is_within_mine(directory) else None
    obstacle = Obstacle(path, owner, mode, needed, commands, audience, on_smb, rightful_owner)
    return obstacle if commands or on_smb else None


def others_control(path: str) -> bool:
    """Whether another user could have made this name, or could make one beside it."""
    try:
        itself, directory = os.lstat(path), os.stat(os.path.dirname(path))
    except OSError:
        return True
    is_open = directory.st_mode & (stat.S_IWGRP | stat.S_IWOTH)
    return bool(is_open or {itself.st_uid, directory.st_uid} - {0, os.geteuid()})


def _shared_access_bits(directory: str) -> int:
    """Whoever can replace a file gains nothing by being allowed to write it."""
    mode = os.stat(directory).st_mode
    if mode & stat.S_ISVTX or _acl(directory, "default"):  # A default ACL decides by itself.
        return _OWNER
    # With an ACL the group's bits are only its mask, and any entry may withhold what they show.
    denied = {tag for tag, bits, _ in _acl(directory) if not bits & os.W_OK}
    if mode & stat.S_IWOTH and not denied:
        return _EVERYONE
    return _GROUP if mode & stat.S_IWGRP and denied <= {_ACL_NAMED_GROUP, _ACL_OTHERS} else _OWNER


def _current_group(directory: str) -> int:
    """A rival's new directory may only just have got it. Opening it makes NFS ask again."""
    with suppress(OSError), _opened(directory, os.O_DIRECTORY):
        pass
    return os.stat(directory).st_gid


def _share(descriptor: int, group: int, access: int, umask: int) -> None:
    """Finish what creation could not: take the parent's group, and undo a file server's umask."""
    created = os.fstat(descriptor)
    mode = stat.S_IMODE(created.st_mode)
    if created.st_gid != group:
        try:
            os.fchown(descriptor, -1, group)
        except OSError:
            if not access & stat.S_IWOTH:
                # The access was meant for the parent's group, not for the creator's own.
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


def _is_within_mine(directory: str) -> bool:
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


def _user_name(uid: int) -> str | None:
    try:
        return pwd.getpwuid(uid).pw_name
    except KeyError:
        return None


def _group_name(gid: int) -> str:
    try:
        return grp.getgrgid(gid).gr_name
    except KeyError:
        return str(gid)


@contextmanager
def _umask_allowing(access: int) -> Iterator[int]:
    """Let `access` through, so that a new file has its final mode from the first instant."""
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
