"""Frames and pictures after pandas, a file or another process has had them."""

import io
import multiprocessing
import pickle
import zlib

import pandas as pd
import pytest

import queens_toolkit as qt


def through_csv(frame: pd.DataFrame) -> pd.DataFrame:
    return pd.read_csv(io.StringIO(frame.to_csv(index=False)))


def through_parquet(frame: pd.DataFrame) -> pd.DataFrame:
    return pd.read_parquet(io.BytesIO(frame.to_parquet()))


def merged(frame: pd.DataFrame) -> pd.DataFrame:
    return frame.merge(pd.DataFrame({"n": range(20), "note": "mine"}), on="n")


def joined(frame: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([frame.head(1), through_csv(frame.tail(-1))])


@pytest.mark.parametrize("change", [through_csv, through_parquet, merged, joined])
@pytest.mark.parametrize("variant", [{}, {"rules": "torus"}, {"blocked": [(1, 2)]}])
def test_a_variant_survives_or_is_asked_for(change, variant):
    tables = qt.analyze(["leaf-counts", "symmetry"], range(5, 9), **variant)
    changed = {name: change(frame) for name, frame in tables.items()}
    is_lost = not changed["leaf_counts"].attrs
    assert is_lost or change is through_parquet
    for use in [
        lambda it: qt.chart("growth", it).to_bytes("svg"),
        lambda it: qt.claims(it).to_csv(),
    ]:
        if is_lost:
            with pytest.raises(ValueError, match="with_variant"):
                use(changed)
        assert use(qt.with_variant(changed, **variant)) == use(tables)
        assert use({**tables, "leaf_counts": changed["leaf_counts"]}) == use(tables)
    assert is_lost == (not changed["leaf_counts"].attrs), "the caller's frames stay as they are"


def test_a_frame_is_not_given_another_variant():
    with pytest.raises(ValueError, match="another variant"):
        qt.with_variant(qt.analyze("gaps", 5, rules="torus"))


def pictures(n: int) -> list[qt.Picture]:
    tables = qt.analyze("gaps", n, rules="semi-queens", blocked=[(1, 1)])
    return [
        qt.chart("gaps", tables, n=iter([n]), width="9cm", title="Gaps"),
        qt.board(n, enumerate([2, 4], 1), iter([(5, 5)])),
        qt.board(iter([2, 4, 0, 3])),
    ]


@pytest.mark.filterwarnings("ignore:.*fork:DeprecationWarning")
def test_a_worker_can_return_pictures():
    with multiprocessing.get_context("fork").Pool(1) as pool:
        returned = pool.apply_async(pictures, [7]).get(60)
    assert [it.to_bytes("svg") for it in returned] == [it.to_bytes("svg") for it in pictures(7)]


def test_exceptions_can_be_pickled(tmp_path):
    for call in [lambda: qt.count("8"), lambda: qt.count(12, checkpoint=tmp_path, shard=(0, 2))]:
        with pytest.raises((TypeError, qt.Incomplete)) as raised:
            call()
        copy = pickle.loads(pickle.dumps(raised.value))
        assert (type(copy), copy.args) == (raised.type, raised.value.args)


def test_a_frame_with_unconfirmed_rows_marks_them(tmp_path):
    frame = qt.analyze("stop-row", [64, 65], rules="torus")["stop_row"]
    assert frame["unconfirmed"].dtype == bool
    assert frame["unconfirmed"].tolist() == [False, True]
    assert qt.chart("stop-row", {"stop_row": frame}).to_bytes("svg")
    assert "unconfirmed" not in qt.analyze("stop-row", [64, 65])["stop_row"]

    # These rows are made up. Two methods have the checksum of the first.
    (tmp_path / "gaps.csv").write_text("n,gap,count\n20,0,1\n21,0,1\n")
    checksum = zlib.crc32(b"".join(cell.to_bytes(16, "little") for cell in (20, 0, 1)))
    entries = "".join(f"20,20,gaps,{it},0.2.0,{checksum}\n" for it in ("half-walk", "walk"))
    (tmp_path / "provenance.csv").write_text("n,last_n,table,method,version,checksum\n" + entries)
    assert qt.read_tables(tmp_path)["gaps"]["unconfirmed"].tolist() == [False, True]


def test_only_a_built_in_column_holds_booleans(tmp_path):
    header = "n,seed,cutoff,run,placements,found,note"
    rows = "8,1,9,1,9,FALSE,true\n8,1,9,2,8,true,maybe\n"
    (tmp_path / "first_costs.csv").write_text(f"{header}\n{rows}")
    frame = qt.read_tables(tmp_path)["first_costs"]
    assert frame["found"].dtype == bool and frame["found"].tolist() == [False, True]
    assert frame["note"].tolist() == ["true", "maybe"]
