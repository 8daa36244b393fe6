"""The launchers of PowerShell, Nushell and cmd: which of their words are code."""

from __future__ import annotations

import binascii

from shellsift.languages import windows
from shellsift.values import UNKNOWN, Word

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Sequence

    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments
    from shellsift.values import Place, Stream

# Each parameter by its full name, with the shortest start that both editions take for it.
_POWERSHELL_PARAMETERS = {
    "noprofile": "nop", "nologo": "nol", "noninteractive": "noni", "sta": "sta", "mta": "mta",
    "executionpolicy": "ex", "ep": "ep", "outputformat": "o", "inputformat": "inp",
    "windowstyle": "w", "workingdirectory": "wo", "wd": "wd", "command": "c",
    "encodedcommand": "e", "ec": "ec", "file": "f",
}  # fmt: skip
_POWERSHELL_SWITCHES = ("noprofile", "nologo", "noninteractive", "sta", "mta")
_CMD_SWITCHES = ("d", "s", "q", "a", "u", "e:on", "v:off")


def _launched_place(call: Call) -> Place:
    """From WSL, a name that ends in `.exe` starts a Windows program."""
    is_windows = call.words[0].shape.lower().endswith(".exe")
    return windows.windows_place(call.place) if is_windows else call.place


def _exact_texts(call: Call, words: Sequence[Word]) -> list[str] | None:
    texts = [word.text for word in words if word.text is not None and not word.many]
    if len(texts) == len(words) and words:
        return texts
    call.unknown("its code is not known exactly")
    return None


def _code(text: str, words: Sequence[Word]) -> Word:
    inherited = any(word.inherited for word in words)
    return Word(text, (words[0].span[0], words[-1].span[1]), inherited=inherited)


def _powershell_parameter(word: Word) -> str | None:
    typed = "" if word.many or word.text is None else word.text.lower()
    if typed[:1] != "-":
        return None
    for name, shortest in _POWERSHELL_PARAMETERS.items():
        if name.startswith(typed[1:]) and typed[1:].startswith(shortest):
            return name
    return None


def powershell(call: Call, arguments: Arguments) -> Stream:
    is_core = call.part.label == "pwsh"
    pending, place = arguments.operands[::-1], _launched_place(call)
    encoded = None
    while pending and pending[-1].known[:1] == "-":
        word = pending.pop()
        name = _powershell_parameter(word)
        if name in _POWERSHELL_SWITCHES:
            continue
        if name == "command" and encoded is None:
            return _run_powershell(call, pending[::-1], place)
        if name == "file":
            call.runs("runs a script that is not in the command", word)
            return UNKNOWN
        moves = name in ("workingdirectory", "wd")
        has_value = pending and pending[-1].text and not pending[-1].many
        if name in (None, "command") or not has_value or (moves and not is_core):
            call.unknown(f"the option {word} is not understood", word)
            return UNKNOWN
        value = pending.pop()
        if moves:
            _check_directory(call, value)
            place = place.moved(value.shape)
        elif name in ("encodedcommand", "ec"):
            if encoded is not None:
                call.unknown("is given code twice", word)
            encoded = value
    if encoded is not None and not pending:
        return _run_powershell(call, [_decoded(call, encoded)], place)
    if is_core or encoded is not None or not pending:
        call.runs("runs a script, or input, that is not in the command")
        return UNKNOWN
    # Only Windows PowerShell takes a bare operand as code; elsewhere `powershell` is pwsh.
    if not place.windows:
        _check_no_script(call, pending[-1])
    return _run_powershell(call, pending[::-1], place)


def _check_directory(call: Call, directory: Word) -> None:
    """If PowerShell cannot move there, it goes on where it is."""
    if not directory.shape.replace("/", "").replace("-", "").replace("_", "").isalnum():
        call.unknown(f"the directory {directory} is not a plain path", directory)
    path = call.locate(directory.shape)
    if path is None or path[:2] == "//" or not call.disk.is_directory(path):
        call.unknown(f"the directory {directory} cannot be checked", directory)


def _check_no_script(call: Call, word: Word) -> None:
    path = call.locate(word.shape.replace("\\", "/"))
    if path is None or call.disk.exists(path):
        call.runs("may run a script that is not in the command", word)


def _decoded(call: Call, word: Word) -> Word:
    try:
        text = binascii.a2b_base64(word.shape, strict_mode=True).decode("utf-16-le")
    except ValueError:
        call.unknown("its encoded command cannot be decoded", word)
        text = ""
    return word.with_shape(text)


def _run_powershell(call: Call, words: Sequence[Word], place: Place) -> Stream:
    texts = _exact_texts(call, words)
    if texts == ["-"]:
        call.runs("runs input that is not in the command")
    elif texts is not None:
        call.run_code("powershell", _code(" ".join(texts), words), place=place)
    return UNKNOWN


def nushell(call: Call, arguments: Arguments) -> Stream:
    codes = arguments.values("-c", "--commands")
    if not codes or arguments.operands:
        call.runs("runs a script, or input, that is not in the command")
    for code in codes:
        call.run_code("nushell", code, place=_launched_place(call))
    return UNKNOWN


def cmd(call: Call, arguments: Arguments) -> Stream:
    words = arguments.operands
    for index, word in enumerate(words):
        name = (windows.switch(call, word) or "").lower()
        if name == "c":
            _run_cmd(call, words[index + 1 :])
            break
        if name not in _CMD_SWITCHES:
            call.unknown(f"the argument {word} is not understood", word)
            break
    else:
        call.runs("runs input that is not in the command")
    return UNKNOWN


def _run_cmd(call: Call, words: Sequence[Word]) -> None:
    """cmd takes its command line as it is, so its code depends on how the caller quotes."""
    texts = _exact_texts(call, words)
    if texts is None:
        return
    if not isinstance(call.words[0], windows.ProgramWord):
        texts = [
            text[1:] if windows.switch(call, Word(text)) and text[1] == "/" else text
            for text in texts
        ]
    lines = (" ".join(windows.quote(text, escape=way) for text in texts) for way in (True, False))
    for line in dict.fromkeys(lines):
        if line[:1] == '"':  # cmd drops this quote and the last
            before, _, after = line[1:].rpartition('"')
            if after and " " in before and ("\\" in before or "/" in before):
                call.unknown("its quoted first word may be a program's path", words[0])
            line = before + after
        call.run_code("cmd", _code(line, words))
