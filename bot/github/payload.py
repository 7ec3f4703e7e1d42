"""The base of every type that is read from a service's JSON."""

from datetime import UTC, datetime
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasPath,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    model_validator,
)

from bot.errors import ServiceError
from bot.redaction import redact_name


def _in_utc(moment: datetime) -> datetime:
    return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)


Time = Annotated[datetime, AfterValidator(_in_utc)]
Name = Annotated[str, AfterValidator(redact_name)]  # of a job, which may hold its arguments
Id = Annotated[int, Field(ge=0, lt=2**63)]  # what a database column can hold
Number = Annotated[int, Field(ge=0, lt=2**31)]


def timestamp(moment: datetime | None) -> str | None:
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ") if moment else None


def _or_empty(text: object) -> object:
    return "" if text is None else text


Text = Annotated[str, BeforeValidator(_or_empty)]  # for a nested key that may be null


def at(*path: str, default: object = None) -> Any:
    """A field that is read from a nested key."""
    return Field(default=default, validation_alias=AliasPath(*path))


def first_problem(error: ValidationError) -> str:
    """Name the field at fault without quoting its value."""
    problem = error.errors()[0]
    return f"{'.'.join(map(str, problem['loc'])) or 'body'}: {problem['msg']}"


class Payload(BaseModel):
    """Unknown keys are ignored, and a null counts as a missing key."""

    model_config = ConfigDict(frozen=True, validate_by_name=True, defer_build=True)

    @model_validator(mode="before")
    @classmethod
    def _drop_nulls(cls, data: Any) -> Any:
        if isinstance(data, dict):
            return {key: value for key, value in data.items() if value is not None}
        return data

    @classmethod
    def read(cls, data: object) -> Self:
        try:
            return cls.model_validate(data, by_name=False)
        except ValidationError as error:
            raise ServiceError(f"unexpected {cls.__name__}: {first_problem(error)}") from None
