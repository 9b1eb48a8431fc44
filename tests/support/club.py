"""A server in simcord, with two players and a bot that has only the permissions its invite link asks for.

Under `tests/bot/slash`, ask for the `club` fixture. Then `await club.ana.slash(club.table, "roll")` gives a result
whose `response` can be passed to `club.ana.click(..., label=...)` or to `club.pick(club.ana, ..., label)`.
"""

import discord

from skyref_bot.slash.client import PERMISSIONS


class Club:
    def __init__(self, env):
        self.env, self.guild = env, env.create_guild()
        roles = env.backend.get_guild(self.guild.id).roles.values()
        for role in roles:
            role.permissions = PERMISSIONS.value if role.managed else 0
        self.players = self.guild.create_role("Players", permissions=discord.Permissions.text() | PERMISSIONS)
        self.table = self.guild.create_text_channel("table")
        self.ana = self.member("ana", nick="Ana the Bold")
        self.bo = self.member("bo")

    def member(self, name, *roles, nick=None):
        return self.guild.add_member(self.env.create_user(name), roles=[self.players, *roles], nick=nick)

    async def start(self, where=None):
        invitation = await self.ana.slash(where or self.table, "game new", system="chronopia", opponent=self.bo)
        return await self.bo.click(invitation.response, label="Accept")

    def mentioned(self, message):
        held = self.env.backend.get_message(message.channel_id, message.id)
        return held.mention_everyone, list(held.mention_role_ids), list(held.mention_user_ids)

    def controls(self, message):
        """As the message now stands, after any edits."""
        held = self.env.backend.get_message(message.channel_id, message.id)
        return [control for row in held.components for control in row["components"]]

    async def pick(self, member, message, label):
        """Choose from whichever of the message's menus has a label that starts so."""
        menu, choice = next(
            (menu, choice)
            for menu in self.controls(message)
            for choice in menu.get("options", [])
            if choice["label"].startswith(label)
        )
        return await member.select(message, [choice["value"]], custom_id=menu["custom_id"])
