"""Files kept between runs. One that is damaged, foreign or unwritable is just a miss.

They hold pickles and libraries, and the folder may lie in a checkout. So each ends with a seal,
which only the holder of a secret can make.
"""

import os
import stat
from contextlib import suppress
from hashlib import blake2b, sha256
from io import FileIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from ompt_lint.output.links import escaping_link

_SEAL_BYTES = 32
_SECRET_BYTES = 32


class SealedFolder(NamedTuple):
    """Without a `folder`, nothing is kept."""

    folder: Path | None
    secret: bytes = b""

    def read(self, key: bytes, name: str = "") -> bytes | None:
        """`name` ends the file's name."""
        path = self.path(key, name)
        with suppress(OSError):
            if path and stat.S_ISREG(os.lstat(path).st_mode):
                with FileIO(path) as stream:
                    data = stream.readall()
                if data[-_SEAL_BYTES:] == self._seal(key, data[:-_SEAL_BYTES]):
                    return data[:-_SEAL_BYTES]
        return None

    def write(self, key: bytes, content: bytes, name: str = "", mode: int = 0o600) -> None:
        """In one step, since many ranks may write at once."""
        if not (path := self.path(key, name)):
            return
        pending = f"{path}.{os.urandom(8).hex()}"
        with suppress(OSError):
            try:
                with _created(pending, mode) as stream:
                    stream.write(content + self._seal(key, content))
                os.replace(pending, path)  # noqa: PTH105
            except BaseException:
                Path(pending).unlink(missing_ok=True)
                raise

    def path(self, key: bytes, name: str = "") -> str | None:
        """A string, since making a Path costs as much as reading a small file."""
        digest = blake2b(key, digest_size=16).hexdigest()
        ending = f"-{name}" if name else ""
        return f"{self.folder}/{digest}{ending}" if self.folder else None

    def _seal(self, key: bytes, content: bytes) -> bytes:
        sealed = sha256(key).digest() + sha256(content).digest()
        return blake2b(sealed, key=self.secret, digest_size=_SEAL_BYTES).digest()


def user_cache(part: str = "") -> SealedFolder:
    """The user's cache, or its subfolder `part`."""
    with suppress(OSError, RuntimeError):  # The second is for a user without a home.
        top = _folder().absolute()
        if not escaping_link(top / part / "entry") and not (part and (top / part).is_symlink()):
            (top / part).mkdir(mode=0o700, parents=True, exist_ok=True)
            given = os.environ.get("OMPT_LINT_CACHE_KEY")
            secret = os.fsencode(given) if given else _own_secret(top / f"key-{os.getuid()}")
            return SealedFolder(top / part, blake2b(secret).digest())
    return SealedFolder(None)


def _folder() -> Path:
    if named := os.environ.get("OMPT_LINT_CACHE_DIR"):
        return Path(named)
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "ompt-lint"


def _own_secret(path: Path) -> bytes:
    """Whoever copied this file here knows its content, but not its inode and its change time."""
    if os.path.lexists(path) and not _is_private(path.lstat()):
        path.unlink()
    with suppress(FileExistsError), _created(path, 0o600) as stream:
        stream.write(os.urandom(_SECRET_BYTES))
    with path.open("rb") as stream:
        status = os.fstat(stream.fileno())
        return stream.read(_SECRET_BYTES) + f"{status.st_ino} {status.st_ctime_ns}".encode()


def _created(path: Path | str, mode: int) -> BinaryIO:
    return os.fdopen(os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL, mode), "wb")


def _is_private(status: os.stat_result) -> bool:
    is_ours = stat.S_ISREG(status.st_mode) and status.st_uid == os.getuid()
    return is_ours and not status.st_mode & 0o077
