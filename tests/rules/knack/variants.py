"""Random house rules."""

from hypothesis import strategies as st

from rules.clock import DAY
from rules.knack.house import Rules, Side


@st.composite
def house_rules(draw):
    serious_over = draw(st.integers(0, 20))
    return Rules(
        untrained=draw(st.integers(-10, 0)),
        ties_pass=draw(st.booleans()),
        tie_winner=draw(st.sampled_from(Side)),
        serious_over=serious_over,
        deadly_over=serious_over + draw(st.integers(0, 20)),
        daily_rise=draw(st.integers(0, 5)),
        death_resistance=draw(st.integers(5, 30)),
        serious_penalty=draw(st.integers(-8, 0)),
        serious_levels=draw(st.integers(0, 8)),
        serious_days=draw(st.integers(0, 20)),
        hinders_recovery=draw(st.booleans()),
        first_try=draw(st.sampled_from([0, 10, 600, DAY, DAY + 1, 7 * DAY])),
        retry_days=draw(st.integers(1, 7)),
    )
