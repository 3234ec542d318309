"""What the player is doing: it shows one screen at a time, and takes the presses meant for it."""

from __future__ import annotations

TYPE_CHECKING = False
if TYPE_CHECKING:
    from touche.badge.badge import Badge
    from touche.ui.display import Picture


class Activity:
    """It sets only its own attributes. The navigator reads them, and acts on them."""

    refresh_ms = 1000  # how often a lit screen is checked for changes; `screen.touch` is sooner
    keeps_lit = False
    dimmed = False
    hurries = False  # its work would wait behind a drawing, so the last picture stays
    is_quick = False  # its next press may start an attack, which must not wait for code
    steps = False  # `next` only moves a selection, so no press of it is too early
    is_awaited = False  # its next question is what the player is waiting for
    watches = False  # needs to know who is near
    target = 0  # needs a link to this badge
    aim = 0  # would soon need one, probably
    is_over = False
    successor: Activity | None = None

    def __init__(self, badge: Badge) -> None:
        self.badge = badge
        self.store = badge.store

    def go(self, successor: Activity) -> None:
        self.is_over, self.successor = True, successor

    def go_home(self) -> None:
        self.is_over = True

    def picture(self) -> Picture:
        raise NotImplementedError

    def question(self) -> object:
        """What a press would answer. When this changes unasked, presses are briefly ignored."""
        return None

    def tick(self, elapsed_ms: int) -> None:
        """Called on every turn of the loop, and before the first picture."""

    def on_next(self) -> None:
        """Like `on_ok`, it is called only while the picture labels its button."""

    def on_ok(self) -> None:
        pass

    def on_back(self) -> None:
        self.go_home()


def notice(
    icon: str,
    tone: str,
    title: str,
    text: str,
    ok: str | None,
    back: bool,
    next_label: str | None = None,
    **more: object,
) -> Picture:
    more.update({"icon": icon, "tone": tone, "title": title, "text": text})
    return "notice", (next_label, ok, back), more
