"""The only module that writes to disk.

A ledger lists what earlier builds wrote. A name goes into it before its file is written and leaves it after
its file is removed, so a build may be killed at any point and the next one still knows what is ours. Each
file is renamed into place, and the old index is removed only once the new one is whole.
"""

import errno
import json
import logging
import os
from collections.abc import Collection, Iterator, Mapping
from contextlib import suppress
from functools import cache
from hashlib import sha256
from pathlib import Path

from ..model.errors import BuildError
from ..model.layout import DATA_FILE, DATA_FOLDER, FOLDER, LEDGER, STAGING_FILE

logger = logging.getLogger(__name__)

PRECOMPRESSED = (".gz", ".br", ".zst")
# Each name with the digests that its file may have. A data folder stands for all of its files.
Ledger = dict[str, list[str]]


def save_ledger(root: Path) -> bytes:
    """Call this before Pelican cleans the output folder, which may spare our copies and not the ledger."""
    try:
        return (root / LEDGER).read_bytes()
    except OSError:
        return b"{}"


def publish(
    root: Path, files: Mapping[str, bytes], reserved: Collection[str], saved_ledger: bytes = b"{}"
) -> None:
    """Make `files`, written in order, all that is ours in `root`. `reserved` names the site's own files."""
    try:
        _Output(root, reserved).replace_with(files, saved_ledger)
    except OSError as error:
        raise BuildError(f"Could not write the agent tools' files in {root}: {error}.") from error


def _digest(data: bytes) -> str:
    """Line ends aside, which git may change in a checked-out output folder."""
    return sha256(data.replace(b"\r\n", b"\n")).hexdigest()[:16]


def _ledger_name(name: str) -> str:
    folder = DATA_FOLDER.match(name)
    return folder[0] if folder else name


def _exists(path: Path) -> bool:
    try:
        return bool(path.lstat())
    except FileNotFoundError:
        return False


def _holds(path: Path, data: bytes) -> bool:
    return not path.is_symlink() and path.is_file() and path.read_bytes() == data


def _create(path: Path | str, data: bytes) -> None:
    """Fails if anything is there, a link included. It runs thousands of times, hence the bare descriptor."""
    descriptor = os.open(path, os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0), 0o666)
    try:
        while data:
            data = data[os.write(descriptor, data) :]
    finally:
        os.close(descriptor)


class _Output:
    def __init__(self, root: Path, reserved: Collection[str]) -> None:
        self.root = root
        self.reserved = reserved
        self.is_real_folder = cache(self._is_real_folder)
        self.make_folder = cache(lambda folder: (root / folder).mkdir(parents=True, exist_ok=True))

    def replace_with(self, files: Mapping[str, bytes], saved_ledger: bytes) -> None:
        if not self.is_real_folder(FOLDER) or LEDGER in self.reserved:
            if files:
                raise BuildError(
                    f"{self.root / FOLDER} must be a real folder, not a link or a file, and {LEDGER} must be "
                    "left to the plugin. Move what is there."
                )
            return
        before = self._read_ledger(files, saved_ledger)
        if not files and not before and not (self.root / LEDGER).exists():
            return
        files = {name: data for name, data in files.items() if self._may_write(name, data, before)}
        after = {
            _ledger_name(name): [] if name.startswith(FOLDER) else [_digest(files[name])] for name in files
        }

        self._write_ledger({name: before.get(name, []) + after.get(name, []) for name in before | after})
        for name, data in files.items():
            self._write(name, data)
        for name in before.keys() - after.keys():
            for file in self._files_of(name, before):
                self._remove(file)
        if after:
            self._write_ledger(after)
        else:
            self._remove(LEDGER)

    def _is_real_folder(self, folder: str) -> bool:
        """Whether files can go there without passing a link or leaving the output folder."""
        path = self.root
        for step in filter(None, folder.split("/")):
            path /= step
            if step == ".." or path.parent == path or path.is_symlink() or path.is_file():
                return False
        return self.root in (path, *path.parents)

    def _is_within_reach(self, name: str) -> bool:
        folder = name.rpartition("/")[0]
        return name not in self.reserved and not name.startswith("/") and self.is_real_folder(folder)

    def _is_ours(self, name: str, ledger: Ledger) -> bool:
        path = self.root / name
        if name not in ledger or not self._is_within_reach(name) or path.is_symlink() or not path.is_file():
            return False
        # Minifiers rewrite our scripts in place. Elsewhere, a changed file is one that somebody took over.
        return name.startswith(FOLDER) or _digest(path.read_bytes()) in ledger[name]

    def _may_write(self, name: str, data: bytes, ledger: Ledger) -> bool:
        if DATA_FOLDER.match(name) and self._is_within_reach(name):
            return True
        path = self.root / name
        try:
            if self._is_within_reach(name) and (
                self._is_ours(name, ledger) or not _exists(path) or _holds(path, data)
            ):
                return True
            reason = "something else is there. If that is an old copy of ours, delete it"
        except OSError as error:
            if error.errno != errno.ENAMETOOLONG:
                raise
            reason = "the name is too long"
        level = logging.INFO if name in self.reserved and name.startswith("llms") else logging.WARNING
        logger.log(level, f"Not writing {path}: {reason}.")
        return False

    def _write(self, name: str, data: bytes) -> None:
        self.make_folder(name.rpartition("/")[0])
        if DATA_FOLDER.match(name):
            # No manifest names a data file that is not there yet, so it need not appear all at once.
            with suppress(FileExistsError):
                _create(f"{self.root}/{name}", data)
                return
        path, staged = self.root / name, self.root / STAGING_FILE
        if not _holds(path, data):
            self._remove_twins(name)
            staged.unlink(missing_ok=True)
            _create(staged, data)
            staged.replace(path)

    def _files_of(self, name: str, ledger: Ledger) -> Iterator[str]:
        if DATA_FOLDER.fullmatch(name):
            if self.is_real_folder(name) and (self.root / name).exists():
                found = (DATA_FILE.match(path.name) for path in (self.root / name).iterdir())
                yield from {name + match[0] for match in found if match}
                yield name
        elif self._is_ours(name, ledger) or (self._is_within_reach(name) and not _exists(self.root / name)):
            yield name
        elif self._is_within_reach(name):
            logger.warning(f"{self.root / name} is no longer public, but somebody changed it, so it stays.")

    def _remove(self, name: str) -> None:
        path = self.root / name
        if not name.endswith("/"):
            self._remove_twins(name)
            path.unlink(missing_ok=True)
        if name.endswith("/") or name == LEDGER:
            with suppress(OSError):  # It holds somebody else's file.
                (path if name.endswith("/") else path.parent).rmdir()

    def _remove_twins(self, name: str) -> None:
        """A precompressor leaves its files behind, and a server would go on sending them."""
        for suffix in PRECOMPRESSED:
            if name + suffix not in self.reserved and os.path.lexists(twin := self.root / (name + suffix)):
                twin.unlink()

    def _read_ledger(self, files: Mapping[str, bytes], saved: bytes) -> Ledger:
        path = self.root / LEDGER
        try:
            entries = json.loads(path.read_bytes() if path.exists() else saved)
            return {str(name): list(sums) for name, sums in entries.items()}
        except (ValueError, TypeError, AttributeError):
            logger.warning(f"{path} is damaged, so Markdown copies of earlier builds may remain.")
            present = (f"{FOLDER}{each.name}/" for each in path.parent.glob("*"))
            names = [*filter(DATA_FOLDER.fullmatch, present), *map(_ledger_name, files)]
            return {name: [] for name in names}

    def _write_ledger(self, ledger: Ledger) -> None:
        entries = {name: sorted(set(digests)) for name, digests in ledger.items()}
        self._write(LEDGER, json.dumps(entries, sort_keys=True, separators=(",", ":")).encode())
        (self.root / STAGING_FILE).unlink(missing_ok=True)
