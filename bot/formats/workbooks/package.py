"""The archive that a workbook is: telling one, and unpacking it within a limit.

zipfile is imported at its first use, so that reading a typed sheet does not load it.
"""

import zlib
from io import BytesIO

from bot.rules.model.values import RuleError

MAX_UNPACKED = 4 * 1024 * 1024

SMALLER = "Copy the character's cells into a new workbook, or save them as CSV."
DAMAGED = "That workbook is damaged, so I cannot open it. Save it again as .xlsx, .ods or CSV."

_LOCKED = "That file is protected by a password. Save a copy with no password, and upload that."
_ZIP = b"PK\x03\x04"
_OLD_OFFICE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1"
_MANIFEST = "META-INF/manifest.xml"
_SPREADSHEET = b"application/vnd.oasis.opendocument.spreadsheet"


def is_workbook(data: bytes) -> bool:
    """Tell whether a file starts as a workbook does, whatever its name."""
    return data.startswith((_ZIP, _OLD_OFFICE))


def unpack(data: bytes) -> dict[str, bytes]:
    """Give the parts that can hold cells, by name. Only an .ods file keeps its `mimetype`."""
    if data.startswith(_OLD_OFFICE):  # Excel also keeps an encrypted .xlsx in its old container.
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise RuleError(_LOCKED)
        raise RuleError(
            "That is an old Office file, such as an .xls workbook. Save it as .xlsx, .ods or CSV."
        )
    parts = _parts(data)
    if b"encryption-data" in parts.get(_MANIFEST, b""):
        raise RuleError(_LOCKED)
    if parts.pop("mimetype", None) == _SPREADSHEET:
        return {"mimetype": _SPREADSHEET} | {
            name: parts.get(name, b"") for name in (_MANIFEST, "content.xml")
        }
    if not any(name.endswith("workbook.xml") for name in parts):
        raise RuleError(
            "That file is an archive or a document, or a kind of workbook that I cannot read. "
            "Upload the sheet itself, as .xlsx, .ods, CSV or text."
        )
    return parts


def pack(parts: dict[str, bytes]) -> BytesIO:
    """Make an archive of these parts alone, so that its reader sees nothing that was not measured."""
    from zipfile import ZipFile

    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    packed.seek(0)
    return packed


def _parts(data: bytes) -> dict[str, bytes]:
    from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

    try:
        archive = ZipFile(BytesIO(data))
        wanted = [
            info for info in archive.infolist() if info.filename.endswith((".xml", ".rels", "mimetype"))
        ]
        if any(info.flag_bits & 1 for info in wanted):
            raise RuleError(_LOCKED)
        if any(info.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for info in wanted):
            raise RuleError(DAMAGED)  # Spreadsheets use these two, which alone unpack piece by piece.
        if sum(info.file_size for info in wanted) > MAX_UNPACKED:
            raise RuleError(
                f"Unpacked, that workbook is over the limit of {MAX_UNPACKED >> 20} MB. {SMALLER}"
            )
        # Asked for no size, `read` would unpack all that there is, whatever size the archive gives.
        return {info.filename: archive.open(info).read(info.file_size + 1) for info in wanted}
    except (BadZipFile, zlib.error, EOFError, ValueError, NotImplementedError):
        raise RuleError(DAMAGED) from None
