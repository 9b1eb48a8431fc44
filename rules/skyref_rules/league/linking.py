"""Taking imported results back from a user who should not have had them."""

from itertools import product

from skyref_rules.league._digests import digest, first_release_digest
from skyref_rules.league.records import League, Member, Played


def unlinked(league: League, member: Member) -> tuple[League, list[Member]]:
    """The league with each of a member's imported names on its own again. Games played here stay theirs."""
    by_id = {each.id: each for each in league.members}
    ids = enumerate(member.file_names, max(by_id) + 1)
    freed = {
        name: Member(id=new_id, name=name, links_itself=False, struck_through=member.struck_through).also_called(name)
        for new_id, name in ids
    }
    results = []
    for game in league.results:
        if game.row and member.id in game.members:
            side = game.members.index(member.id)
            opponent = by_id[game.members[1 - side]]
            owner = freed[_name_on_row(game, side, member, opponent)]
            results.append(game.but(members=(opponent.id, owner.id) if side else (owner.id, opponent.id)))
    league = league.with_member(member.but(imported_as=(), spellings=())).with_results(results)
    return league.but(members=(*league.members, *freed.values())), list(freed.values())


def _name_on_row(game: Played, side: int, member: Member, opponent: Member) -> str:
    """Which of a member's names a result was imported under, as far as its digest shows."""
    day, vp = game.at.date(), game.first_vp or game.vp
    for own, other in product(member.file_names, opponent.file_names):
        names = (other, own) if side else (own, other)
        if game.row in (digest(day, names, vp), first_release_digest(day, names, vp)):
            return own
    return member.file_names[0]
