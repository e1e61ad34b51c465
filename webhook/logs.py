"""One JSON object per line on standard error. Never a secret, a topic, a name or chat text."""

import json
import logging
import traceback
from datetime import UTC, datetime
from pathlib import Path

_log = logging.getLogger("kotobako")
_to_json = json.JSONEncoder(ensure_ascii=False).encode


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname.lower(),
            "event": record.getMessage(),
            **getattr(record, "fields", {}),
        }
        if record.exc_info and (error := record.exc_info[1]):
            # An exception's own message may quote what someone typed.
            frames = traceback.extract_tb(error.__traceback__)
            entry["error"] = type(error).__name__
            entry["stack"] = [f"{Path(frame.filename).name}:{frame.lineno} {frame.name}" for frame in frames]
        return _to_json(entry)


def configure() -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(_JsonLines())
    for name in ("kotobako", "webhook"):
        logger = logging.getLogger(name)
        logger.handlers = [handler]
        logger.setLevel(logging.INFO)
        logger.propagate = False


def info(event: str, **fields: object) -> None:
    _log.info(event, extra={"fields": fields})


def warning(event: str, **fields: object) -> None:
    _log.warning(event, extra={"fields": fields})


def error(event: str, cause: BaseException | None = None, **fields: object) -> None:
    _log.error(event, exc_info=cause, extra={"fields": fields})
