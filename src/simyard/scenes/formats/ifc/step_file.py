"""Opens an .ifc or .ifczip file, and refuses one that is not whole."""

import codecs
import re
import tempfile
import zipfile
import zlib
from pathlib import Path

import ifcopenshell

from simyard.config.text_files import decode_text
from simyard.scenes.builder import SceneBuilder
from simyard.scenes.model import SceneError

MAX_IFC_BYTES = 500_000_000  # IfcOpenShell holds several times a file's size in memory
_START, _END = b"ISO-10303-21", b"END-ISO-10303-21"
_ENDS_BYTES = 4096
_DANGLING = re.compile(r"Instance reference #\d+ .*not found")  # sound exports have these, in data that is not drawn


def open_model(path: Path, builder: SceneBuilder) -> ifcopenshell.file:
    """Opens a model, and refuses a damaged one, of which IfcOpenShell would read a building with parts missing."""
    content = _content(path).removeprefix(codecs.BOM_UTF8).strip()
    head = content[:_ENDS_BYTES]
    if _START not in head.upper():
        if head.startswith((b"<", b"{")):
            raise SceneError("IFC as XML or JSON is not read; export it as a STEP file (.ifc)")
        raise SceneError(f"not an IFC file: it does not begin with {_START.decode()} in UTF-8 or ASCII text")
    if _END not in content[-_ENDS_BYTES:].upper():
        raise SceneError(f"not a readable IFC file: it is cut short, and lacks its last line, {_END.decode()}")
    ifcopenshell.get_log()  # reading the log empties it
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "model.ifc")
        plain.write_bytes(content if content.isascii() else _escaped(content))
        try:
            model = ifcopenshell.open(plain)
        except (ifcopenshell.Error, OSError, RuntimeError) as error:
            raise SceneError(f"not a readable IFC file: {next(iter(_logged_errors()), error)}") from None
    for problem in _logged_errors():
        if not _DANGLING.match(problem):
            raise SceneError(f"not a readable IFC file: {problem}")
        builder.warn("the model refers to entities that it lacks, so parts may be missing", problem)
    return model


def _content(path: Path) -> bytes:
    if path.suffix.lower() == ".ifc":
        _check_size(path.stat().st_size)
        return path.read_bytes()
    try:
        with zipfile.ZipFile(path) as archive:
            members = [member for member in archive.infolist() if member.filename.lower().endswith(".ifc")]
            if not members:
                raise SceneError("the archive holds no .ifc file")
            _check_size(members[0].file_size)
            return archive.read(members[0])
    except (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError) as error:
        raise SceneError(f"not a readable .ifczip file: {error}") from None


def _escaped(content: bytes) -> bytes:
    """Escapes letters such as ü, which some exporters write as they are, and IfcOpenShell would drop from names."""
    text = decode_text(content)
    return re.sub(r"[^\x00-\x7f]", lambda letter: f"\\X4\\{ord(letter[0]):08X}\\X0\\", text).encode()


def _check_size(size: int) -> None:
    if size > MAX_IFC_BYTES:
        raise SceneError(f"too large: {size:,} bytes, and the limit for an IFC model is {MAX_IFC_BYTES:,}")


def _logged_errors() -> list[str]:
    return re.findall(r"\[error\](?: *\[[^\]]*\])* *(.{0,300})", ifcopenshell.get_log(), re.I)
