"""Reads Habitat's JSON files, with errors that name the file and the field."""

import gzip
import io
import zlib
from pathlib import Path
from typing import Annotated, TypeVar

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from simyard.config.text_files import read_bytes
from simyard.errors import SimyardError

MAX_JSON_BYTES = 500_000_000  # once unpacked

Number = Annotated[float, Field(ge=-1e9, le=1e9)]
Vec3 = tuple[Number, Number, Number]
Vec4 = tuple[Number, Number, Number, Number]


class Document(BaseModel):
    """An object in one of Habitat's files. The fields that it does not declare are passed over."""

    model_config = ConfigDict(frozen=True, coerce_numbers_to_str=True)


DocumentT = TypeVar("DocumentT", bound=Document)


def read_document(path: Path, kind: type[DocumentT]) -> DocumentT:
    """Reads a .json or a .json.gz file."""
    content = read_bytes(path, MAX_JSON_BYTES)
    if path.suffix.lower() == ".gz":
        try:
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_JSON_BYTES + 1)
        except (OSError, EOFError, zlib.error):
            raise SimyardError(f"{path}: not a whole gzip file") from None
        if len(content) > MAX_JSON_BYTES:
            raise SimyardError(f"{path}: unpacks to more than the limit of {MAX_JSON_BYTES:,} bytes")
    try:
        return kind.model_validate_json(content)
    except ValidationError as error:
        raise SimyardError(f"{path}: {first_problem(error)}") from None


def first_problem(error: ValidationError) -> str:
    """Words the first thing that is wrong with a document."""
    problem = error.errors()[0]
    return ": ".join(filter(None, [".".join(map(str, problem["loc"])), problem["msg"]]))
