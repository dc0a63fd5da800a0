"""LibreOffice as a second opinion on workbooks, and a workbook's parts to look at or alter."""

import io
import shutil
import subprocess
import zipfile

import pytest

AS_CSV = "csv:Text - txt - csv (StarCalc):44,34,76"


def through_libreoffice(folder, content, kind, ending="xlsx"):
    """The workbook saved as `kind`: xlsx, xls, ods or AS_CSV."""
    if not (program := shutil.which("soffice")):
        pytest.skip("LibreOffice is not installed")
    source, out = folder / f"book.{ending}", folder / "converted"
    source.write_bytes(content)
    profile = f"-env:UserInstallation={(folder / 'profile').as_uri()}"
    command = [program, profile, "--headless", "--convert-to", kind, "--outdir", out, source]
    subprocess.run(command, check=True, capture_output=True, timeout=300)
    return (out / f"book.{kind.partition(':')[0]}").read_bytes()


def parts_of(book):
    with zipfile.ZipFile(io.BytesIO(book)) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def packed(parts):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return out.getvalue()
