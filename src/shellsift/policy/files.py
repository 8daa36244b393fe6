"""Reads the files of one place that holds settings: the user's folders, or a project's."""

from __future__ import annotations

import os

from shellsift.disk import read_regular
from shellsift.limits import MAX_FILE

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.policy.settings import Settings
    from shellsift.policy.sources import Watch

_MAX_FILES = 1000


class Files:
    """The content of each file, by its path. What cannot be read is a problem of `settings`.

    `own` is our folder there, and `root` the directory that holds kjell's and cmd-guard's folders.
    """

    def __init__(self, own: str, root: str, settings: Settings, watch: Watch) -> None:
        self.root = root
        self._settings = settings
        self._watch = watch
        self.preset_folders = (f"{own}/presets", f"{root}/.claude/cmd-guard/presets")
        guard, legacy = f"{root}/.claude/cmd-guard/config.toml", f"{root}/.claude/cmd-guard.toml"
        if watch.has(f"{root}/.claude") and not watch.has(guard) and watch.has(legacy):
            settings.notices.append(f"{legacy} is a deprecated path; move it to {own}/config.toml")
            guard = legacy
        self.configs = self.read(guard) | self.read(f"{own}/config.toml")
        self.specs = self.read_folder(f"{own}/db")

    def read(self, path: str) -> dict[str, bytes]:
        """The file, if it is there."""
        if not self._watch.exists(path):
            folder = os.path.dirname(path)
            is_closed = os.path.isdir(folder) and not os.access(folder, os.X_OK)
            if is_closed or (os.path.islink(folder) and not os.path.exists(folder)):
                self._settings.problems.append(f"{folder}: cannot be read")
            return {}
        try:
            return {path: read_regular(path, MAX_FILE)}
        except OSError as error:
            self._settings.problems.append(f"{path}: cannot be read: {error.strerror or error}")
            return {}

    def listed(self, folder: str) -> list[str]:
        """The names of the TOML files in `folder`, in order."""
        if not self._watch.exists(folder):
            return []
        try:
            names = os.listdir(folder)
        except OSError as error:
            self._settings.problems.append(f"{folder}: cannot be read: {error.strerror}")
            return []
        if len(names) > _MAX_FILES:
            self._settings.problems.append(f"{folder}: holds more than {_MAX_FILES:,} files")
            return []
        # Editors and macOS leave hidden files beside the real ones.
        return sorted(name for name in names if name.lower().endswith(".toml") and name[0] != ".")

    def read_folder(self, folder: str) -> dict[str, bytes]:
        found: dict[str, bytes] = {}
        for name in self.listed(folder):
            found |= self.read(f"{folder}/{name}")
        return found


class ProjectFiles(Files):
    """A project's files. All are read at once, since trust is in all of them together."""

    def __init__(self, directory: str, settings: Settings, watch: Watch) -> None:
        super().__init__(f"{directory}/.shellsift", directory, settings, watch)
        self.presets: dict[str, bytes] = {}
        for folder in self.preset_folders:
            self.presets |= self.read_folder(folder)

    @property
    def content(self) -> dict[str, bytes]:
        """Each file by its path from the project's directory."""
        every = self.configs | self.specs | self.presets
        return {path[len(self.root) + 1 :]: content for path, content in every.items()}
