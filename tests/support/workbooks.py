"""The smallest .xlsx files that a reader accepts."""

import zipfile
from xml.sax.saxutils import escape


def write_xlsx(path, **sheets):
    """Each sheet is a list of rows, or a dict from a cell's address to its value."""
    office = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as book:
        listed = "".join(f'<sheet name="{n}" sheetId="1" r:id="{n}"/>' for n in sheets)
        book.writestr(
            "xl/workbook.xml", f'<workbook xmlns:r="{office}"><sheets>{listed}</sheets></workbook>'
        )
        link = '<Relationship Id="{}" Type="' + office + '/{}" Target="{}"/>'
        links = "".join(link.format(n, "worksheet", f"worksheets/{n}.xml") for n in sheets)
        book.writestr("xl/_rels/workbook.xml.rels", f"<Relationships>{links}</Relationships>")
        main = link.format("main", "officeDocument", "xl/workbook.xml")
        book.writestr("_rels/.rels", f"<Relationships>{main}</Relationships>")
        for name, sheet in sheets.items():
            cells = sheet if isinstance(sheet, dict) else addressed(sheet)
            xml = "".join(f"<row>{xlsx_cell(*cell)}</row>" for cell in cells.items())
            claim = '<dimension ref="A1:XFD1048576"/>'  # some programs write this for any sheet
            whole = f"<worksheet>{claim}<sheetData>{xml}</sheetData></worksheet>"
            book.writestr(f"xl/worksheets/{name}.xml", whole)


def addressed(rows):
    return {
        f"{'ABCDEF'[place]}{number}": value
        for number, row in enumerate(rows, 1)
        for place, value in enumerate(row)
        if value != ""
    }


def xlsx_cell(address, value):
    if isinstance(value, str):
        return f'<c r="{address}" t="inlineStr"><is><t>{escape(value)}</t></is></c>'
    return f'<c r="{address}"><v>{value}</v></c>'
