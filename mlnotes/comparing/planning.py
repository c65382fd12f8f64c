"""How large a study like this one would have to be to find a gap."""

from __future__ import annotations

import math
from bisect import bisect_left

from .._support.noise import Noise
from ..distributions import MAX_COUNT, t_critical
from .estimates import Gap

AMPLE_DF = 1000  # with more, t hardly changes


def units_needed(found: Gap, have: int, gap: float, alpha: float, power: float) -> int | None:
    """The rows, or groups, where `have` gave `found`. None if no number of them would do.

    Errors accumulate as the study grows, so the guard shrinks faster than the noise does. The
    noise of training runs stays as it is.
    """
    noise = found.noise or Noise(math.inf, 1)
    if found.method == "mcnemar":  # for such a gap, the models must differ on as many rows
        noise = noise._replace(rows=max(noise.rows, math.sqrt(abs(gap * (1 - abs(gap))) / have)))

    def enough(count: int) -> bool:
        times = count / have
        grown = noise._replace(
            rows=noise.rows / math.sqrt(times),
            df=max((noise.df + 1) * times - 1, 1),
            reach=noise.reach / times,
            errors=noise.errors * times,
        )
        scatter = grown._replace(reach=0).error  # the guard widens the interval, but moves nothing
        # Most counts fall short even at the ample df, whose quantiles are worked out only once.
        return all(
            t_critical(alpha / 2, df) * grown.error + t_critical(1 - power, df) * scatter
            <= abs(gap)
            for df in (AMPLE_DF, min(max(int(grown.degrees), 1), AMPLE_DF))
        )

    most = next((2**bits for bits in range(1, MAX_COUNT.bit_length()) if enough(2**bits)), None)
    return most and bisect_left(range(most), True, most // 2, key=enough)
