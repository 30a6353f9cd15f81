import csv
import io
import json
import sys
from fractions import Fraction
from random import Random

import pytest
from support.generated_studies import BLUFF, VALUE, finishes_table, hand, hands, river_bet

from icmsym import InputError, bluff, fit_tells, study_bluffs, study_finishes
from icmsym.poker.studies.bluff_study import bluffs_in_equilibrium


@pytest.fixture
def file(tmp_path):
    def write(*texts):
        (tmp_path / "hands.phhs").write_text(hands(*texts), encoding="utf-8")
        return tmp_path / "hands.phhs"

    return write


def rows(study):
    return [*csv.DictReader(io.StringIO(study.csv()))]


def test_counts_by_size(file):
    bets = [(50, BLUFF, "f"), (51, VALUE, "cc"), (100, VALUE, "f"), (100, BLUFF, "cc")]
    texts = [river_bet(chips, answer, bettor=cards) for chips, cards, answer in bets]
    study = study_bluffs(file(*texts, hand("p1 cc", "p2 cc")))
    assert (study.hands, study.bets, study.bluffs, study.unknown, study.notes) == (5, 4, 2, 0, ())
    assert [(s.bets, s.bluffs) for s in study.sizes] == [(1, 1), (1, 0), (2, 1), (0, 0)]
    assert study.model == pytest.approx((1 / 4 + 51 / 202 + 2 / 3) / 4)
    assert (study.sizes[0].low, study.sizes[0].high) == pytest.approx((0.025, 1))
    assert (study.sizes[2].continued, study.sizes[2].model_continued) == (0.5, 0.5)
    assert (study.showdowns.bets, study.showdowns.bluffs, study.sizes[3].model) == (2, 1, None)


def test_a_copy_of_a_hand_counts_once(file):
    first, second, unnumbered = (
        start + river_bet(50) for start in ("hand = 1\n", "hand = 2\n", "")
    )
    study = study_bluffs(file(first, second, "# saved again\n" + first, unnumbered, unnumbered))
    assert (study.hands, study.bets) == (4, 4)
    assert "copies of an earlier one: 1" in study.notes[0]


def test_the_model_is_the_river_game():
    chance = bluff(100, 70).bluff
    assert bluffs_in_equilibrium(0.7) == pytest.approx(chance / (1 + chance))


def test_the_threshold_moves_the_count_and_is_strict(file):
    path = file(river_bet(50, bettor="6h2d"))
    strength = Fraction(round(float(rows(study_bluffs(path))[0]["strength"]) * 1980), 1980)
    at, above = (study_bluffs(path, threshold=strength + Fraction(n, 10**9)) for n in (0, 1))
    assert (at.bluffs, above.bluffs) == (0, 1)
    assert [row[-1].bluffs for row in at.thresholds.values()] == [0, 0, 0, 1, 1, 1]
    with pytest.raises(InputError, match="from 0 to 1"):
        study_bluffs(path, threshold=50)


def test_hidden_cards_are_counted_and_warned_of(file):
    shown = hand("p1 cc", "p2 cbr 50", "p1 cc", f"p2 sm {VALUE}", "p1 sm", bettor="????")
    hidden = [river_bet(50, bettor=cards, caller="????") for cards in ("????", "3c??", "????")]
    study = study_bluffs(file(shown, *hidden))
    assert (study.bets, study.bluffs, study.unknown, len(rows(study))) == (1, 0, 3, 1)
    assert "biased sample" in study.notes[0] and "from 0.000 to 0.750" in study.notes[0]
    assert study.total.continued == 0.25
    assert "every bet went to a showdown" in study_bluffs(file(shown)).notes[0]
    nothing = study_bluffs(file(*hidden))
    assert (nothing.bets, nothing.model) == (0, None) and "never shown" in nothing.latex()


@pytest.mark.parametrize("ending", [[], ["p2 sm", "p1 sm ????"], ["p2 sm ????", "p1 sm ????"]])
def test_a_call_may_end_with_no_card_shown(file, ending):
    text = hand("p1 cc", "p2 cbr 50", "p1 cc", *ending, bettor="????", caller="????")
    assert study_bluffs(file(text)).showdowns.unknown == 1


def test_cards_may_be_shown_after_a_fold(file):
    text = hand("p1 cc", "p2 cbr 50", "p1 f", f"p2 sm {BLUFF}", "# and grins", bettor="????")
    study = study_bluffs(file(text))
    assert (study.bluffs, study.showdowns.bets, study.notes) == (1, 0, ())


def test_a_row_has_the_first_bet_and_what_led_to_it(file):
    actions = ["d dh p1 AhKd", "d dh p2 3c2d", "p2 cbr 1.5", "p1 cc", "d db KsQs9h", "p1 cbr 1"]
    actions += ["p2 cc # slowly", "d db 8d", "p1 cc", "p2 cbr 1", "p1 cc", "d db 6c"]
    actions += ["p1 cc", "p2 cbr 50", "p1 cc"]
    money = {"blinds_or_straddles": [0.25, 0.5], "min_bet": 0.5, "starting_stacks": [7.625, 99]}
    raised = hand("p1 cbr 30", "p2 cbr 90", "p1 f", hand=77, _session="x")
    first, second = rows(study_bluffs(file(hand(actions=actions, **money), raised)))
    assert [*first.values()][2:16] == [
        "1", "p2", "3c2d", "KsQs9h8d6c", "AhKd", "7", "4.1250", "0.589286",
        "1", "1", "0", "1", "call", "1",
    ]  # fmt: skip
    wanted = "session", "hand_number", "cards", "bet", "checked_to", "response", "showdown"
    assert [second[key] for key in wanted] == ["x", "77", "AhKd", "30", "0", "raise", "0"]


def test_what_is_passed_over_is_counted(file):
    three = ["d dh p1 AhKd", "d dh p2 3c2d", "d dh p3 4c4d", "p3 cc", "p1 cc", "p2 cc"]
    for cards in ("KsQs9h", "8d"):
        three += [f"d db {cards}", "p1 cc", "p2 cc", "p3 cc"]
    three += ["d db 6c", "p1 cbr 50", "p2 f", "p3 f"]
    seats = {"antes": [0] * 3, "blinds_or_straddles": [25, 50, 0], "starting_stacks": [500] * 3}
    texts = [hand(actions=three, **seats), hand(variant="PO"), hand("p1 cbr 50"), river_bet(5000)]
    study = study_bluffs(file(*texts, texts[1]), skip_broken=True)
    assert (study.hands, study.bets, study.total.continued) == (2, 1, None)
    assert [note.partition(";")[0] for note in study.notes] == [
        "River bets left out, as they had several opponents: 1",
        "Hands left out, as they are not Texas hold'em: 2",
        "Hands that stop before their end, and count as far as they go: 1",
        "Broken hands left out: 1",
    ]
    with pytest.raises(InputError, match="no hand of Texas hold'em"):
        study_bluffs(file(texts[1]))


BROKEN = [
    (river_bet(5000), 'action 13, "p2 cbr 5000", is not possible'),
    (hand("p2 cbr 50", "p1 f"), 'action 12, "p2 cbr 50", is not possible'),
    (hand("p1 cbr 50", "p2 f", "p1 f"), 'action 14, "p1 f", is not possible'),
    (hand("p1 dances"), '"p1 dances", is not possible'),
    (river_bet(50, bettor="Ks2d"), "the card Ks is repeated"),
    (river_bet(50, bettor="Xx2d"), "action 2"),
    (hand("p1 cbr 50", "p2 cc", "p1 sm 5h5d"), "p1 shows 5h5d, but was dealt other cards"),
    (river_bet(50, antes=None), "a field is missing: 'antes'"),
    (river_bet(50, min_bet=None), "a field is missing: 'min_bet'"),
    (river_bet(50, variant="XX"), '"XX" is not a variant'),
    (river_bet(50, starting_stacks="deep"), "starting_stacks holds text"),
    (river_bet(50, players=["Ida"]), "players has 1 names for 2 stacks"),
    (hand(actions=[7]), "pokerkit cannot replay it"),
    (river_bet(50) + "oops\n", "not valid PHH.*at line 16"),
]


@pytest.mark.parametrize(("text", "cause"), BROKEN, ids=[cause for _, cause in BROKEN])
def test_a_broken_hand_is_named(file, text, cause):
    with pytest.raises(InputError, match=rf"hands.phhs, hand 2 \(line 9\): .*{cause}"):
        study_bluffs(file(river_bet(50), text))


def test_names_stay_text_and_the_rows_can_be_fitted(file, tmp_path, cli):
    names = ["Ida", '=HYPERLINK("x"), Jr.']
    texts = [
        river_bet(chips, bettor=cards, players=names, hand="@1", _session="-2")
        for chips, cards in [(50, VALUE), (50, BLUFF), (200, BLUFF), (200, BLUFF)]
    ]
    assert cli("study", "bluffs", file(*texts), "--csv", tmp_path / "bets.csv")[0] == 0
    row = next(csv.DictReader(io.StringIO((tmp_path / "bets.csv").read_text())))
    assert (row["player"], row["hand_number"], row["session"]) == ("'" + names[1], "'@1", "'-2")
    fit = fit_tells(tmp_path / "bets.csv", classes="strength", tells=["size"])
    assert fit.chances({"size": 0.5}) == {"weak": 0.5, "medium": 0, "strong": 0.5}


def test_the_command(cli, file, tmp_path):
    path = file(river_bet(50), river_bet(200, bettor="????"))
    status, out, err = cli("study", "bluffs", path, "--json", "--plot", tmp_path / "a.svg")
    found = json.loads(out)
    assert [status, *map(found.get, ["bets", "bluffs", "unknown", "model"])] == [0, 1, 1, 1, 0.25]
    assert {"from": 1, "to": None, "bets": 0, "unknown": 1}.items() <= found["sizes"][3].items()
    assert "Warning" in err and "<svg" in (tmp_path / "a.svg").read_text()
    assert cli("study", "bluffs", path, "--csv", "-")[1] == study_bluffs(path).csv()
    assert "would overwrite the input" in cli("study", "bluffs", path, "--csv", path)[2]
    assert "cannot tell the format" in cli("study", "bluffs", "none.phh", "--plot", "a.doc")[2]


def test_without_pokerkit_it_says_how_to_install_it(cli, file, monkeypatch):
    monkeypatch.setitem(sys.modules, "pokerkit", None)
    status, _, err = cli("study", "bluffs", file(river_bet(50)))
    assert status == 2 and 'pip install ".[hands]"' in err


@pytest.mark.slow
def test_a_known_rate_is_recovered_and_covered(file):
    rng, rate, studies = Random(3), 0.3, []
    for _ in range(25):
        texts = [
            river_bet(chips, bettor=BLUFF if rng.random() < rate else VALUE)
            for chips in [50, 75, 100, 200] * 30
        ]
        studies.append(study_bluffs(file(*texts)))
    assert sum(s.bluffs for s in studies) / 3000 == pytest.approx(rate, abs=0.02)
    counts = [count for study in studies for count in study.sizes]
    assert 91 <= sum(count.low <= rate <= count.high for count in counts) < 100


@pytest.mark.needs("pdflatex")
def test_both_studies_typeset(tmp_path, pdflatex):
    (path := tmp_path / "100%_$#.csv").write_text(finishes_table(0, 40, 1, (2, 25)) + "\nx,x,1,1")
    (history := tmp_path / "a&b_.phhs").write_text(hands(river_bet(50), hand("p1 cbr 900")))
    parts = study_finishes(path), study_bluffs(history)
    document = parts[0].latex().replace("\\end{document}", parts[1].latex(fragment=True) + "%\n")
    assert document.count("\\begin{picture}") == 2
    pdflatex(document + "\\end{document}")
