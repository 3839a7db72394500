import re

from sportsrisk.tasks.injury.simulator import simulate

# Every label of the tree on show, as the browser has laid it out.
LABELS = """chart => [...chart.querySelectorAll('.textpoint text')].map(label => {
    const {left, right, top, bottom} = label.getBoundingClientRect();
    return {left, right, top: top + 1, bottom: bottom - 1, text: label.textContent};
})"""


def sentence(tab):
    return tab.page.locator(".st-key-walk-sentence").inner_text()


def tree(tab):
    return tab.page.locator(".st-key-walk-tree .js-plotly-plot:visible")


def values_on_the_path(tab):
    texts = tree(tab).locator(".trace").last.locator("text").all_text_contents()
    return [float(text.replace("−", "-")) for text in texts]


def overlapping(labels):
    return [
        (one["text"], other["text"])
        for place, one in enumerate(labels)
        for other in labels[:place]
        if one["left"] < other["right"] > other["left"] < one["right"]
        and one["top"] < other["bottom"] > other["top"] < one["bottom"]
    ]


def test_next_back_and_show_all_lead_to_the_trees_vote(demo):
    demo.open("walk_through")
    assert re.search(r"risk: \d+ of 10 trees vote high risk", demo.text)
    assert "Every athlete starts at" in sentence(demo)

    assert "Test 1 asks whether" in sentence(demo.click("Next"))
    assert len(values_on_the_path(demo)) == 2
    assert "Every athlete starts at" in sentence(demo.click("Back"))

    ending = re.search(r"Tree 1 ends at (\S+), .* votes (high|lower) risk", sentence(demo.click("Show all")))
    score = float(ending[1].replace("−", "-"))
    assert abs(sum(values_on_the_path(demo)) - score) < 0.006
    assert (ending[2] == "high") == (score < 0)
    assert not overlapping(tree(demo).evaluate(LABELS))
    demo.main.get_by_text("What moved this athlete's risk").click()
    assert "associations in the training data" in demo.settle().text

    demo.choose("Athlete", "SIM-0003")
    assert "Every athlete starts at" in sentence(demo)


def test_a_phone_gets_the_whole_tree_at_full_size(phone):
    phone.open("walk_through")
    phone.page.locator(".st-key-walk-picker").get_by_text("7", exact=True).click()
    assert "Tree 7 ends at" in sentence(phone.settle().click("Show all"))
    labels = tree(phone).evaluate(LABELS)
    assert len(labels) > 50
    assert not overlapping(labels)
    assert all(label["left"] >= 0 and label["right"] <= 390 for label in labels)


def test_the_sheet_just_scored_can_be_walked_and_a_row_without_data_says_why(demo, tmp_path):
    sheet = simulate(3, 7).drop(columns="injured").astype(object)
    sheet["athlete"] = ["![x](/x.png)", "SIM-0102", "SIM-0103"]
    sheet.iloc[2, 7:] = None
    sheet.to_csv(tmp_path / "squad.csv", index=False)
    demo.open("score").upload(tmp_path / "squad.csv").go("walk_through")

    demo.choose("Athlete", "![x](/x.png)")
    assert "of 10 trees vote high risk" in demo.text
    demo.choose("Athlete", "SIM-0103")
    assert "The trees cannot vote" in demo.text


def test_the_tree_is_laid_out_afresh_when_the_window_changes(demo):
    def height_at(width):
        demo.page.set_viewport_size({"width": width, "height": 900})
        demo.page.wait_for_timeout(500)
        assert not overlapping(tree(demo.settle()).evaluate(LABELS))
        return tree(demo).bounding_box()["height"]

    demo.open("walk_through").click("Next")
    wide = height_at(1366)
    assert height_at(700) > 1.3 * wide == 1.3 * height_at(1366)
    assert "Test 1 asks whether" in sentence(demo)
