"""Forecasts with drivers and holidays beside Prophet, and for many groups beside AutoETS.

Both sides are timed in processor time, ours with its track record. As in `m3`, `--peer PYTHON`
names another interpreter that has Prophet and statsforecast.
"""

import argparse
import json
import subprocess
import sys
import time
from statistics import median

import numpy as np
import pandas as pd

from benchmarks.measuring import report
from lr_core import forecast

DAYS, DAYS_AHEAD = 1096, 28
GROUPS, MONTHS, MONTHS_AHEAD = 1000, 60, 12
ROUNDS = 5

PEER_START = """
import io, json, logging, os, statistics, sys, warnings
import pandas as pd
warnings.simplefilter("ignore")
logging.disable()
rows = pd.read_csv(io.StringIO(sys.stdin.read()), parse_dates=["ds"])

def seconds(job):
    before = sum(os.times()[:4])  # Prophet fits in a child process
    job()
    return sum(os.times()[:4]) - before
"""
PROPHET = f"""
from prophet import Prophet

def run():
    model = Prophet(seasonality_mode="multiplicative").add_country_holidays("US")
    model.add_regressor("price").add_regressor("promotion")
    model.fit(rows.dropna()).predict(rows[rows.y.isna()].drop(columns="y"))

run()
print(json.dumps(statistics.median(seconds(run) for _ in range({ROUNDS}))))
"""
AUTO_ETS = f"""
from statsforecast import StatsForecast
from statsforecast.models import AutoETS

def run(part):
    each = StatsForecast([AutoETS(season_length=12)], freq="MS")
    each.forecast(df=part, h={MONTHS_AHEAD}, level=[95])

run(rows.head({MONTHS}))
print(json.dumps(seconds(lambda: run(rows))))
"""


def daily_sales() -> pd.DataFrame:
    """The last rows have their drivers and no y: they are the plan."""
    random = np.random.default_rng(0)
    days = pd.date_range("2021-01-01", periods=DAYS + DAYS_AHEAD)
    price = random.uniform(3, 5, len(days) // 14 + 1).repeat(14)[: len(days)].round(2)
    promotion = (random.random(len(days)) < 0.1).astype(int)
    season = 0.2 * (days.day_of_week > 4) + 0.2 * np.sin(days.day_of_year.to_numpy() / 58)
    shut = (days.month == 12) & (days.day == 25)
    logs = 7 - 1.2 * np.log(price) + 0.3 * promotion + season - shut
    sales = np.exp(logs + random.normal(0, 0.05, len(days))).round()
    sales[DAYS:] = np.nan
    return pd.DataFrame({"ds": days, "y": sales, "price": price, "promotion": promotion})


def monthly_products() -> pd.DataFrame:
    random = np.random.default_rng(0)
    season = 1 + random.uniform(0, 0.3, (GROUPS, 1)) * np.sin(np.arange(MONTHS) * np.pi / 6)
    course = np.exp(random.normal(0.003, 0.02, (GROUPS, MONTHS)).cumsum(axis=1))
    sales = random.uniform(100, 5000, (GROUPS, 1)) * season * course
    return pd.DataFrame(
        {
            "unique_id": np.repeat([f"product {n}" for n in range(GROUPS)], MONTHS),
            "ds": np.tile(pd.date_range("2020-01-01", periods=MONTHS, freq="MS"), GROUPS),
            "y": (sales * random.normal(1, 0.05, sales.shape)).round().ravel(),
        }
    )


def own_seconds(rows: pd.DataFrame, **choices: object) -> float:
    start = time.process_time()
    ahead = forecast(rows, "y", "ds", **choices)
    for each in (ahead, *ahead.groups.values()):
        assert each.track_record.enough and len(each.future)
    return time.process_time() - start


def peer_seconds(python: str, program: str, rows: pd.DataFrame) -> float:
    command, given = [python, "-c", PEER_START + program], rows.to_csv(index=False)
    answer = subprocess.run(command, input=given, stdout=subprocess.PIPE, text=True, check=True)
    return json.loads(answer.stdout)


def main(peer: str) -> None:
    rows = daily_sales()
    choices = {"periods": DAYS_AHEAD, "drivers": ["price", "promotion"], "holidays": "US"}
    ours = median([own_seconds(rows, **choices) for _ in range(ROUNDS + 1)][1:])
    theirs = peer_seconds(peer, PROPHET, rows)
    detail = f"{ours * 1e3:.0f} ms; Prophet {theirs * 1e3:.0f} ms"
    report("drivers and holidays: times Prophet", theirs / ours, least=5, detail=detail)

    rows = monthly_products()
    ours = own_seconds(rows, periods=MONTHS_AHEAD, by="unique_id", repeats="sum")
    theirs = peer_seconds(peer, AUTO_ETS, rows)
    detail = f"{ours:.1f} s; AutoETS {theirs:.1f} s"
    report(f"{GROUPS:,} groups: times AutoETS", theirs / ours, least=2, detail=detail)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer", default=sys.executable, metavar="PYTHON")
    main(parser.parse_args().peer)
