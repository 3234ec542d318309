"""Works out a formula. The laptop has parsed and checked it, and sends its tree in postfix order.

So it needs no recursion, which the chip's stack would not bear. A byte from `SMALL` up is a
number; any other is one of the operations below.
"""

from __future__ import annotations

from touche.rules.requests import Roll

TYPE_CHECKING = False
if TYPE_CHECKING:
    from collections.abc import Generator, Sequence
    from typing import Any

# The next byte is: a slot of the side in view, or of its foe; a count of dice, whose faces are on
# the stack; how many bytes to skip, always or unless the stack's top holds; a number's low byte.
MINE, FOES, DICE, SKIP, SKIP_UNLESS, APPEND = 0, 1, 2, 3, 4, 5
NEGATE, NOT, ABS = 6, 7, 8
ADD, SUBTRACT, MULTIPLY, DIVIDE, MIN, MAX, EQUAL, LESS, GREATER = 9, 10, 11, 12, 13, 14, 15, 16, 17
SMALL = 128

MOST_FACES = 10_000
LARGEST = 1_000_000  # a formula's value is cut to this, either way from 0


def evaluate(
    formula: bytes, mine: Sequence[int], foes: Sequence[int], party: str
) -> Generator[Roll, Any, int]:
    """`party` throws its dice."""
    stack: list[int] = []
    at = 0
    while at < len(formula):
        operation = formula[at]
        at += 1
        if operation >= SMALL:
            stack.append(operation - SMALL)
        elif operation >= ADD:
            right = stack.pop()
            stack[-1] = _combined(operation, stack[-1], right)
        elif operation >= NEGATE:
            top = stack[-1]
            stack[-1] = (
                -top if operation == NEGATE else abs(top) if operation == ABS else 1 - bool(top)
            )
        else:
            operand = formula[at]
            at += 1
            if operation <= FOES:
                stack.append((foes if operation == FOES else mine)[operand])
            elif operation == DICE:
                faces = min(stack[-1], MOST_FACES)
                stack[-1] = sum((yield Roll(party, 1, faces, operand))) if faces > 0 else 0
            elif operation == APPEND:
                stack[-1] = stack[-1] << 8 | operand
            elif operation == SKIP or not stack.pop():
                at += operand
    return max(-LARGEST, min(stack[0], LARGEST))


def holds(formula: bytes, mine: Sequence[int], foes: Sequence[int] = ()) -> bool:
    """For a formula with no dice. An empty one holds."""
    if not formula:
        return True
    try:
        next(evaluate(formula, mine, foes, ""))
    except StopIteration as end:
        return bool(end.value)
    raise ValueError("dice where none can be thrown")


def _combined(operation: int, left: int, right: int) -> int:
    if operation <= SUBTRACT:
        return left + right if operation == ADD else left - right
    if operation <= DIVIDE:
        return left * right if operation == MULTIPLY else right and left // right
    if operation <= MAX:
        return min(left, right) if operation == MIN else max(left, right)
    return int(
        left == right if operation == EQUAL else left < right if operation == LESS else left > right
    )
