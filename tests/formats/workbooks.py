"""The least of a workbook that can be read. A worksheet is rows of values, or else its XML."""

from datetime import date
from io import BytesIO
from typing import NamedTuple
from xml.sax.saxutils import escape, quoteattr
from zipfile import ZIP_DEFLATED, ZipFile

MAIN = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
RELATIONS = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
OASIS = " ".join(
    f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
    for name in ("office", "table", "text", "style", "manifest")
)


class Formula(NamedTuple):
    text: str
    result: float


def zipped(parts):
    packed = BytesIO()
    with ZipFile(packed, "w", ZIP_DEFLATED) as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    return packed.getvalue()


def xlsx(worksheets, hidden=(), extra=None):
    names = ""
    links = []
    parts = {}
    for at, (name, rows) in enumerate(worksheets.items(), 1):
        state = "hidden" if name in hidden else "visible"
        names += f'<sheet name={quoteattr(name)} sheetId="{at}" state="{state}" r:id="r{at}"/>'
        links.append(("worksheet", f"worksheets/sheet{at}.xml"))
        cells = _rows(rows, "row", _xlsx_cell)
        parts[f"xl/worksheets/sheet{at}.xml"] = (
            f"<worksheet {MAIN}><sheetData>{cells}</sheetData></worksheet>"
        )
    parts |= {
        "_rels/.rels": _relations([("officeDocument", "xl/workbook.xml")]),
        "xl/_rels/workbook.xml.rels": _relations(links),
        "xl/workbook.xml": f'<workbook {MAIN} xmlns:r="{RELATIONS}"><sheets>{names}</sheets></workbook>',
        "xl/styles.xml": f'<styleSheet {MAIN}><cellXfs><xf/><xf numFmtId="16"/></cellXfs></styleSheet>',
    }
    return zipped(parts | (extra or {}))


def ods(worksheets, hidden=(), extra=None):
    tables = "".join(
        f'<table:table table:name={quoteattr(name)} table:style-name="{"off" if name in hidden else "on"}">'
        f"{_rows(rows, 'table:table-row', _ods_cell)}</table:table>"
        for name, rows in worksheets.items()
    )
    parts = {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": f"<manifest:manifest {OASIS}/>",
        "content.xml": f'<office:document-content {OASIS}><style:style style:name="off">'
        '<style:table-properties table:display="false"/></style:style>'
        f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body>"
        "</office:document-content>",
    }
    return zipped(parts | (extra or {}))


def _relations(links):
    each = (
        f'<Relationship Id="r{at}" Type="{RELATIONS}/{kind}" Target="{target}"/>'
        for at, (kind, target) in enumerate(links, 1)
    )
    return f"<Relationships>{''.join(each)}</Relationships>"


def _rows(rows, tag, cell):
    return rows if isinstance(rows, str) else "".join(f"<{tag}>{''.join(map(cell, r))}</{tag}>" for r in rows)


def _xlsx_cell(value):
    match value:
        case None:
            return "<c/>"
        case str():
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        case date():
            return f'<c s="1"><v>{(value - date(1899, 12, 30)).days}</v></c>'
        case Formula(text, result):
            return f"<c><f>{text}</f><v>{result}</v></c>"
    return f"<c><v>{value}</v></c>"


def _ods_cell(value):
    match value:
        case None:
            return "<table:table-cell/>"
        case str():
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        case date():
            return f'<table:table-cell office:value-type="date" office:date-value="{value}"/>'
        case Formula(text, result):
            return f'<table:table-cell table:formula="of:={text}" office:value="{result}"/>'
    return f'<table:table-cell office:value-type="float" office:value="{value}"/>'
