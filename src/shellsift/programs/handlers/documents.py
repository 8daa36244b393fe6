"""Programs that inspect an image or a document, and can also be told to write one."""

from __future__ import annotations

from shellsift.programs.handlers.spellings import (
    refuse_addresses,
    refuse_dashes,
    refuse_late_options,
    refuse_option_files,
    refuse_urls,
)

TYPE_CHECKING = False
if TYPE_CHECKING:
    from shellsift.call import Call
    from shellsift.programs.arguments import Arguments

# ImageMagick runs some other formats as scripts, or hands them to another program.
_RASTER = (".png", ".jpg", ".jpeg", ".gif", ".webp", ".bmp", ".ico", ".tif", ".tiff", ".avif")
_OFFICE = (".doc", ".docx", ".odt", ".rtf", ".txt")


def identify(call: Call, arguments: Arguments) -> None:
    refuse_addresses(call, arguments)
    refuse_option_files(call, arguments)
    for word in arguments.values("-format"):
        if word.text is None or "@" in word.text:
            call.unknown(f"the format {word} may name a file to print", word)
    for word in arguments.operands:
        if not word.shape.lower().endswith(_RASTER) or "|" in word.shape:
            call.unknown(f"{word} is not known to be a plain image", word)


def pdftotext(call: Call, arguments: Arguments) -> None:
    refuse_urls(call, arguments)
    operands = arguments.operands
    if len(operands) != 2 or operands[0].many:
        call.changes("writes a text file beside the document")
    elif operands[1].shape != "-":
        call.writes_file(operands[1])


def plutil(call: Call, arguments: Arguments) -> None:
    refuse_dashes(call, arguments)
    if arguments.has("-o"):
        # It stops at the first operand, so a later `-o` names a file to convert.
        if arguments.operands and call.words[-len(arguments.operands)] is not arguments.operands[0]:
            call.changes("may rewrite the files that stand before an option")
        for word in arguments.values("-o"):
            if word.shape != "-":
                call.writes_file(word, "-o")
    elif arguments.has("-convert") or any(
        word.text != "raw" for word in arguments.values("-extract")[1::2]
    ):
        call.changes("rewrites the property list")


def textutil(call: Call, arguments: Arguments) -> None:
    refuse_late_options(call, arguments)
    operands = arguments.operands
    formats = {word.text for word in arguments.values("-convert", "-cat")}
    # -stdout takes only the first file that is made, and other formats put images beside it.
    makes_several = arguments.has("-convert") and (len(operands) != 1 or operands[0].many)
    if formats and (makes_several or formats != {"txt"} or not arguments.has("-stdout")):
        call.changes("writes converted documents")
    if not arguments.has("-noload"):
        for word in operands:
            if not word.shape.lower().endswith(_OFFICE):
                call.unknown(f"{word} may be a web page, whose resources it fetches", word)
