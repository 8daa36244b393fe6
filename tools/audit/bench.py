"""Finds the real programs, and sets up a sandbox and a judge for each."""

import shutil
import tempfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from shellsift.engine import Engine
from shellsift.programs.catalog import Catalog
from tools.audit import samples
from tools.audit.auditor import Auditor, Report
from tools.audit.session import Session

_SYSTEM_FOLDERS = "/usr/bin:/bin:/usr/sbin"


class Bench:
    """Audits the specs of `catalog`. Programs come from the first of `tools` that has them."""

    def __init__(self, scratch: Path, catalog: Catalog, tools: Sequence[Path] = ()) -> None:
        self._scratch = scratch
        self._catalog = catalog
        self._tools = tools
        self._notes = samples.load_notes()
        self._tested = samples.approved_commands()
        with closing(Session(scratch, ())) as session:
            session.prepare(None, (samples.HERE / "fixture.sh").read_text(encoding="utf-8"))
            self._fixture = session.root
            # A sandbox that sees nothing would pass every spec.
            control = session.run(["env", "touch", "control"])
        if (control.changed, control.started) != (["work/control"], ["touch"]):
            raise RuntimeError(f"strace does not work in the sandbox: {control.stderr}")

    def obstacle(self, name: str) -> str | None:
        """Why this program cannot be audited here."""
        if skip := self._notes.get(name, samples.Notes()).skip:
            return skip
        is_present = self._prefixes(name) or shutil.which(name, path=_SYSTEM_FOLDERS)
        return None if is_present else "not installed"

    def audit(self, name: str, seconds: float = 60) -> Report:
        spec = self._catalog.spec(name)
        assert spec is not None
        notes = self._notes.get(name) or self._notes.get(spec.table.get("like", ""))
        notes = notes or samples.Notes()
        with (
            tempfile.TemporaryDirectory(dir=self._scratch) as folder,
            closing(Session(Path(folder), self._prefixes(name), notes.keeps, notes.serve)) as box,
        ):
            box.prepare(self._fixture, notes.setup)
            engine = Engine(box.environ, log="off")
            engine.catalog = self._catalog
            return Auditor(spec, box, engine, notes, seconds).audit(self._tested[name])

    def _prefixes(self, name: str) -> list[Path]:
        return [tool for tool in self._tools if (tool / "bin" / name).is_file()][:1]
