import random

from lr_core.reading import read_table

AWKWARD = "Average/Total Recall/Max/Min/SD/All/Media/Other/Source/Note/Mean/Range/Count/Overall"
PLAIN = "North/Leeds/Ann/Poor/Good/Heat/Retail/Bob/Red/Tea"


def clean_table(seed):
    chance = random.Random(seed)
    count, width, top = chance.randint(3, 10), chance.randint(1, 3), chance.choice([5, 9, 20, 99])
    pool = f"{AWKWARD}/{PLAIN}".split("/")
    is_category = chance.random() < 0.3
    labels = (
        chance.choices(chance.sample(pool, 3), k=count)
        if is_category
        else chance.sample(pool, count)
    )
    rows = [[label, *(chance.randint(0, top) for _ in range(width))] for label in labels]
    return ["Name", "Age", "Score", "Visits"][: width + 1], rows


def is_unchanged(header, rows):
    frame = read_table("\n".join(",".join(map(str, row)) for row in [header, *rows]).encode()).frame
    return list(frame) == header and frame.to_numpy().tolist() == rows


def test_clean_tables_with_awkward_labels_do_not_change():
    assert [seed for seed in range(600) if not is_unchanged(*clean_table(seed))] == []
