"""Commands work in channels that the bot cannot post in, so whatever promises posts checks first."""

from skyref_bot.calls.call import Call
from skyref_bot.model.reply import Reply
from skyref_rules.core.marks import channel


def warned_if_closed(reply: Reply, call: Call, channel_id: str, posts: str) -> Reply:
    if channel_id not in call.request.closed_channels:
        return reply
    return reply.with_notes(
        f"Warning: I cannot post in {channel(channel_id)}, so {posts} will not arrive. Ask a moderator to let me "
        "view it and send messages there. In a private thread, mention me to let me in."
    )
