"""Interactions as Discord's gateway sends them, and what the bot does about each."""

import asyncio
import time
from dataclasses import dataclass, field

APPLICATION, SERVER, CHANNEL = "900", "800", "700"
ANA, BO = "101", "102"
_EPHEMERAL = 64


def user(user_id):
    name = {ANA: "ana", BO: "bo"}.get(user_id, f"user{user_id}")
    return {"id": user_id, "username": name, "global_name": name.title(), "discriminator": "0", "avatar": None}


def interaction(number, kind, data, who, channel, manager=False):
    member = {"user": user(who), "roles": [], "flags": 0, "permissions": "32" if manager else "0", "nick": None}
    return {
        "id": str(number),
        "application_id": APPLICATION,
        "type": kind,
        "token": f"answer-{number}",
        "version": 1,
        "attachment_size_limit": 10 * 1024 * 1024,
        "guild_id": SERVER,
        "channel_id": channel,
        "channel": {"id": channel, "type": 0, "name": "table", "position": 0, "guild_id": SERVER},
        "member": member | {"joined_at": "2026-01-01T00:00:00+00:00", "deaf": False, "mute": False},
        "data": data,
    }


def command(name, options):
    """The options named for a user or a channel take its id, and `file` takes an attachment."""
    made, resolved = [], {}
    for key, value in options.items():
        kind = {"opponent": 6, "player": 6, "channel": 7, "file": 11}.get(key, 5 if isinstance(value, bool) else 3)
        if kind == 6:
            resolved.setdefault("users", {})[value] = user(value)
        elif kind == 11:
            resolved["attachments"], value = {value["id"]: value}, value["id"]
        made.append({"name": key, "type": kind, "value": value})
    top, _, sub = name.partition(" ")
    made = [{"name": sub, "type": 1, "options": made}] if sub else made
    return {"id": "1", "type": 1, "name": top, "options": made} | ({"resolved": resolved} if resolved else {})


@dataclass
class Message:
    body: dict
    files: dict = field(default_factory=dict)
    private: bool = False

    @classmethod
    def of(cls, body, files):
        return cls(body, files, bool(body.get("flags", 0) & _EPHEMERAL))

    @property
    def text(self):
        return self.body.get("content", "")

    @property
    def pings(self):
        return [who for who in self.body["allowed_mentions"]["users"] if f"<@{who}>" in self.text]

    @property
    def buttons(self):
        return {b["label"]: b["custom_id"] for row in self.body.get("components", []) for b in row["components"]}


class Exchange:
    """Awaiting it gives the first message with anything in it."""

    def __init__(self, payload):
        self.payload, self.sent_at = payload, time.perf_counter()
        self.waited = self.original = None
        self.deferred = self.thinking = self.deleted = False
        self.follow_ups, self.callbacks = [], 0
        self.answer = asyncio.get_running_loop().create_future()

    def __await__(self):
        return asyncio.wait_for(asyncio.shield(self.answer), 60).__await__()

    def call_back(self, body, files):
        self.waited = time.perf_counter() - self.sent_at
        self.original = Message.of(body.get("data", {}), files)
        self.deferred = self.thinking = body["type"] == 5
        if not self.deferred:
            self.answer.set_result(self.original)

    def edit(self, body, files):
        """Whether the original is private was settled by the first response."""
        self.original, self.thinking = Message(body, files, self.original.private), False
        if not self.answer.done():
            self.answer.set_result(self.original)

    def follow_up(self, body, files):
        if self.thinking:
            self.edit(body, files)
        else:
            self.follow_ups.append(Message.of(body, files))
