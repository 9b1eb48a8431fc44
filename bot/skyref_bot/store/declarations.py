"""Declared commands whose dice have not been drawn yet. A channel has at most one."""

from skyref_bot.model.declaration import Declaration
from skyref_bot.model.request import Place
from skyref_bot.store.database import Connection


class Declarations:
    def __init__(self, db: Connection) -> None:
        self._db = db
        self.places: set[Place] = set()
        """Where there may be one, so that other commands need not ask the database."""
        db.loaders.append(self._load)

    async def _load(self) -> None:
        self.places = {Place(*row) for row in await self._db.rows("SELECT server, channel FROM declarations")}

    async def waiting(self, place: Place) -> Declaration | None:
        row = await self._db.row(
            "SELECT body FROM declarations WHERE channel = ? AND server = ?", place.channel, place.server
        )
        return Declaration.model_validate_json(row[0]) if row else None

    def save(self, declaration: Declaration) -> None:
        place, body = declaration.request.place, declaration.model_dump_json()
        self._db.write("INSERT OR REPLACE INTO declarations VALUES (?, ?, ?)", place.server, place.channel, body)
        self.places.add(place)

    def remove(self, place: Place) -> None:
        self._db.write("DELETE FROM declarations WHERE channel = ? AND server = ?", place.channel, place.server)
        self.places.discard(place)

    def remove_all(self) -> None:
        self._db.write("DELETE FROM declarations")
        self.places = set()
