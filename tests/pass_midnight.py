"""Wait for midnight if it is near, before the tests start.

The demo dates its market from the day on which it starts, and takes minutes to make. Once it is
made, the day may change.
"""

import time

DAY_SECONDS, DEMO_SECONDS = 86_400, 600

if __name__ == "__main__" and (left := DAY_SECONDS - time.time() % DAY_SECONDS) < DEMO_SECONDS:
    print(f"Waiting {left:.0f} s for midnight UTC, so that the demo is made within one day.")
    time.sleep(left)
