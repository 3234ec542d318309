"""How fast a badge goes, and so how long its battery lasts."""

ADVERT_INTERVAL_US = 100_000
CONNECTION_INTERVAL_US = 7500  # the least that Bluetooth allows; an offer takes four

# Between two turns of the loop. After any longer than the busy one, the processor runs slowly.
ALERT_REST_MS, BUSY_REST_MS, LIT_REST_MS, IDLE_REST_MS = 4, 15, 20, 30
# All come from one PLL, so the radio runs on through a change. Below 80 MHz it would hang.
FASTEST_HZ, FASTEST_C3_HZ, IDLE_HZ = 240_000_000, 160_000_000, 80_000_000
