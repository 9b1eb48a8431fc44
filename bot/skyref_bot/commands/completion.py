"""What autocomplete offers."""

from collections.abc import Iterable

from skyref_bot.commands.unit_choices import route_choices, unit_choices
from skyref_bot.model.game import Game
from skyref_bot.model.reply import Suggestion
from skyref_bot.model.request import Autocomplete
from skyref_rules.army.battle import Battle
from skyref_rules.core.names import DETAIL, suggestions
from skyref_rules.lookup.search import suggest
from skyref_rules.play.fields import Suggests
from skyref_rules.rulebook import settings_of


def suggested(suggests: Suggests, typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    """What a field's own declaration asks for."""
    if suggests.routes:
        return route_choices(typing, game) if game else []
    found = []
    if game and suggests.units and isinstance(game.battle, suggests.game or Battle):
        found = unit_choices(typing, game, suggests.units, several=suggests.several)
    kinds = () if game and game.match.refereed else suggests.kinds
    for name in suggestions(typing.text, [*kinds, *suggests.names(game.battle if game else None)]):
        detail = suggests.details.get(name)
        found.append(Suggestion(f"{name}{DETAIL}{detail}" if detail else name, name))
    return found


def among(typing: Autocomplete, names: Iterable[str]) -> list[Suggestion]:
    return [Suggestion(name, name) for name in suggestions(typing.text, names)]


def clauses(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    found = suggest(typing.text, game.battle.system if game else None)
    titles = [Suggestion(f"{clause.title}{DETAIL}{clause.document.game}", clause.id) for clause in found]
    # On a phone, sending picks the first suggestion, so a question in full has to be that.
    return [Suggestion(typing.text, typing.text), *titles] if len(typing.text.split()) > 2 else titles


def settings(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    return among(typing, settings_of(game.battle.system) if game else ())


def setting_values(typing: Autocomplete, game: Game | None) -> list[Suggestion]:
    note = settings_of(game.battle.system).get(typing.others.get("setting", "")) if game else None
    return among(typing, note.setting.choices or [note.setting.default]) if note and note.setting else []
