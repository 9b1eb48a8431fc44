from skyref_bot.service.rate_limits import MOST_USERS, Allowance


def test_a_refusal_says_when_and_that_time_is_right():
    now = 0.0
    allowance = Allowance(2, "commands", lambda: now)
    assert [allowance.spend("ana"), allowance.spend("ana")] == [None, None]
    now = 17.5
    assert "try again in 43 seconds" in allowance.spend("ana").text
    assert allowance.spend("bo") is None
    now = 59.9
    assert "try again in 1 second." in allowance.spend("ana").text
    now = 60.0
    assert allowance.spend("ana") is None


def test_users_are_forgotten_after_their_minute_and_in_a_crowd():
    now = 0.0
    allowance = Allowance(1, "commands", lambda: now)
    for user in range(MOST_USERS * 2):
        allowance.spend(str(user))
    assert len(allowance) <= MOST_USERS + 1
    now = 60.0
    allowance.spend("ana")
    assert len(allowance) == 1
