"""What a master means by "at 23:00"."""

from datetime import datetime, time, timedelta

_JUST_PAST = timedelta(minutes=6)  # a slow hand, and no plan for tomorrow


def seconds_until(wanted: time, now: datetime) -> int:
    """Until the clock next shows that time; or negative, if it has only just done so."""
    today = datetime.combine(now.date(), wanted.replace(tzinfo=None))
    moments = (today + timedelta(days=days) for days in (-1, 0, 1))
    moment = next(each for each in moments if each > now - _JUST_PAST)
    return int(moment.timestamp()) - int(now.timestamp())
