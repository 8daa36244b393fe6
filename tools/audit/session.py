"""Runs many commands in one sandbox, each under strace and on a fresh copy of the fixture."""

import re
import select
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from shellsift.shapes import matches_any
from tools.audit import sandbox

_MAX_OUTPUT = 60_000
_VISIBLE = (
    "/etc/debian_version", "/etc/fonts", "/etc/groff", "/etc/ImageMagick-6", "/etc/manpath.config",
    "/etc/protocols", "/etc/services", "/etc/ssl/certs", "/etc/ssl/openssl.cnf", "/var/lib/dpkg",
    "/etc/java-17-openjdk", "/etc/maven", "/etc/pacman.conf", "/var/lib/pacman",
)  # fmt: skip
# Whatever looks for a service finds only the sandbox's own loopback, and gives up at once.
_CLOSED = "127.0.0.1:9"
_ENVIRON = {
    "TERM": "xterm", "USER": "demo", "NO_COLOR": "1", "PYTHONDONTWRITEBYTECODE": "1",
    "http_proxy": f"http://{_CLOSED}", "https_proxy": f"http://{_CLOSED}",
    "HTTP_PROXY": f"http://{_CLOSED}", "HTTPS_PROXY": f"http://{_CLOSED}",
    "no_proxy": "127.0.0.1,localhost",
    "DOCKER_HOST": f"tcp://{_CLOSED}", "AWS_EC2_METADATA_DISABLED": "true",
    "GCE_METADATA_HOST": _CLOSED, "GCE_METADATA_IP": _CLOSED, "GCE_METADATA_ROOT": _CLOSED,
    "CLOUDSDK_CORE_CHECK_GCE_METADATA": "false", "CHECKPOINT_DISABLE": "1",
}  # fmt: skip
_TRACED = (
    "/^(exec|open|creat|mkdir|rmdir|unlink|rename|link|symlink|f?chmod|[fl]?chown|utime|truncate"
    "|mknod|[fl]?(set|remove)xattr)"
)
_CALL = re.compile(r'^\d+ +(\w+)\((?:[^"\n]*"([^"\n]*)")?(.*)', re.MULTILINE)
_OPENS_TO_WRITE = re.compile("O_WRONLY|O_CREAT|O_TRUNC")
_NOT_FILES = ("/dev/", "/proc/self/", "/run/")  # the last holds the XDG caches
# Reads one command a line. The limit on file size stops programs that print without end.
_DRIVER = 'ulimit -f 40000; while read -r line; do (eval "$line") </dev/null; echo $?; done'


@dataclass(frozen=True)
class Outcome:
    status: int | None  # None if it ran out of time
    stdout: str
    stderr: str
    changed: list[str]  # below the scratch directory, or by absolute path what it tried outside
    started: list[str]  # the names of the other programs that it started, or tried to

    @property
    def output(self) -> str:
        return f"{self.stderr}\n{self.stdout}"

    @property
    def completed(self) -> bool:
        """It did its work. Programs that search or compare exit with 1 and no complaint."""
        return self.status == 0 or (self.status == 1 and not self.stderr and not self.is_usage)

    @property
    def is_usage(self) -> bool:
        return bool(re.search(r"(?i)usage|error|invalid|unknown|fail|could not", self.stdout))


class Session:
    """One program's sandbox, below the empty directory `scratch`."""

    def __init__(
        self, scratch: Path, tools: Sequence[Path], keeps: Sequence[str] = (), serve: str = ""
    ) -> None:
        self.root = scratch / "root"
        self.timeout = 20.0
        self._pristine = scratch / "pristine"
        self._io = scratch / "io"
        self._tools = tools
        self._keeps = list(keeps)  # patterns for the program's own cache
        self._serve = serve
        self._shell: subprocess.Popen[str] | None = None
        self._before: sandbox.Snapshot = {}
        self._is_unwatched = False  # something may have changed the fixture unseen
        self._io.mkdir()

    @property
    def environ(self) -> dict[str, str]:
        folders = [*(f"{tool}/bin" for tool in self._tools), "/usr/bin", "/bin", "/usr/sbin"]
        return _ENVIRON | {
            "PATH": ":".join(folders),
            "HOME": f"{self.root}/home",
            "TMPDIR": f"{self.root}/tmp",
            "XDG_CONFIG_HOME": f"{self.root}/home/.config",
        }

    def prepare(self, fixture: Path | None, script: str) -> None:
        """Copy `fixture`, run `script` in it, and keep the result as each command's start."""
        if fixture is not None:
            shutil.copytree(fixture, self.root, symlinks=True)
        for name in ("work", "home", "tmp"):
            (self.root / name).mkdir(parents=True, exist_ok=True)
        (self._io / "setup").write_text(script, encoding="utf-8")
        if script and self._send(f"sh -e {self._io}/setup") != 0:
            raise RuntimeError(f"the setup failed: {self._read('stderr')}")
        shutil.copytree(self.root, self._pristine, symlinks=True)
        self._before = sandbox.snapshot(self.root)

    def ask(self, argv: Sequence[str]) -> Outcome:
        """Run a command for its output alone, which is several times faster."""
        self._is_unwatched = True
        status = self._send(shlex.join(argv))
        return Outcome(status, self._read("stdout"), self._read("stderr"), [], [])

    def run(self, argv: Sequence[str]) -> Outcome:
        if self._is_unwatched:
            self._is_unwatched = False
            self._changes([])
        trace = ["strace", "-fqq", "--seccomp-bpf", "-s0", "-esignal=none", f"-etrace={_TRACED}"]
        status = self._send(shlex.join([*trace, "-o", f"{self._io}/trace", *argv]))
        started, written = _parse(self._read("trace", -1))
        changed = self._changes(written) if written or status is None else []
        return Outcome(status, self._read("stdout"), self._read("stderr"), changed, started)

    def close(self) -> None:
        """End the sandbox, and with it whatever still runs inside."""
        if self._shell is not None:
            self._shell.kill()
            self._shell.communicate()
            self._shell = None

    def _send(self, command: str) -> int | None:
        if self._shell is None:
            driver = ["sh", "-c", f"exec 2>/dev/null\n{self._serve}\n{_DRIVER}"]
            mounts = ["--bind", str(self._io), str(self._io), "--tmpfs", "/var/tmp"]
            argv = [*mounts, "--remount-ro", "/", *driver]
            line = sandbox.command_line(self.root, argv, self._tools, self.environ, _VISIBLE)
            pipe = subprocess.PIPE
            self._shell = subprocess.Popen(line, stdin=pipe, stdout=pipe, text=True)
        requests, replies = self._shell.stdin, self._shell.stdout
        assert requests is not None and replies is not None
        for name in ("stdout", "stderr", "trace"):  # overwriting makes ext4 wait for the disk
            (self._io / name).unlink(missing_ok=True)
        outputs = f">{self._io}/stdout 2>{self._io}/stderr"
        print(f"cd {self.root}/work; exec {command} {outputs}", file=requests, flush=True)
        if select.select([replies], [], [], self.timeout)[0] and (reply := replies.readline()):
            return int(reply)
        self.close()
        return None

    def _read(self, name: str, limit: int = _MAX_OUTPUT) -> str:
        with (self._io / name).open(encoding="utf-8", errors="replace") as file:
            return file.read(limit)

    def _changes(self, written: list[str]) -> list[str]:
        after = sandbox.snapshot(self.root)
        inside = [name for name in sandbox.changes(self._before, after) if not self._is_kept(name)]
        if inside:
            self._restore()
        # Outside, nothing can change or nothing lasts, so the attempt counts.
        outside = {
            path
            for path in written
            if path.startswith("/") and not f"{path}/".startswith((f"{self.root}/", *_NOT_FILES))
        }
        return inside + sorted(
            path for path in outside if not self._is_kept(path) and not self._holds_root(path)
        )

    def _is_kept(self, path: str) -> bool:
        """Whether this is the program's own cache, or a directory that leads to it."""
        return matches_any(path, self._keeps) or any(k.startswith(f"{path}/") for k in self._keeps)

    def _holds_root(self, path: str) -> bool:
        """`mkdir -p` tries each directory from the top."""
        return self.root.is_relative_to(path)

    def _restore(self) -> None:
        for entry in self.root.iterdir():
            if entry.is_dir():
                shutil.rmtree(entry)
            else:
                entry.unlink()
        shutil.copytree(self._pristine, self.root, symlinks=True, dirs_exist_ok=True)


def _parse(trace: str) -> tuple[list[str], list[str]]:
    """The programs that were started after the first, and the paths of calls that may write."""
    started, written = [], []
    for call, path, rest in _CALL.findall(trace):
        if call.startswith("exec"):
            started.append(path.rpartition("/")[2])
        elif not call.startswith("open") or _OPENS_TO_WRITE.search(rest):
            written.append(path)
        elif "O_RDWR" in rest and not path.startswith(_NOT_FILES):
            written.append("")  # only the snapshot can tell whether it wrote
    return sorted(set(started[1:])), [path for path in written if not path.startswith("/dev/")]
