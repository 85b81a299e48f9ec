from support import FINISH, MEMORY, Scripted, keep_everything, revise

CLAY = "Clay costs 14 euros a bag."


def revise_firing(home):
    home.log("Firing moves to Thursdays.")
    home.dream(Scripted(lambda p: [revise(p.id("Kiln firing"), "Kiln firing is on Thursdays."), FINISH]))


def test_undo_restores_every_byte_and_makes_the_passages_unread(home):
    home.log(CLAY)
    before = home.files()
    home.dream(Scripted(keep_everything))
    report = home.read("memory/dream-log.md")
    assert home.json("undo")["status"] == "undone"
    assert home.files() == before
    assert home.read("memory/dream-log.md").startswith(report)
    home.dream(Scripted(keep_everything))
    assert f"{CLAY} <!-- mem_0" in home.read()
    assert "mem_006" not in home.read()


def test_keep_read_leaves_the_passages_read(home):
    home.log(CLAY)
    home.dream(Scripted(keep_everything))
    home.cli("undo", "--keep-read")
    home.dream(model := Scripted())
    assert (model.requests, home.read()) == ([], MEMORY)


def test_undo_keeps_later_edits_by_others(home):
    revise_firing(home)
    home.write("MEMORY.md", home.read().replace("Harbour", "Quay") + "- [ ] Sweep\n")
    assert home.cli("undo").exit_code == 0
    assert home.read() == MEMORY.replace("Harbour", "Quay") + "- [ ] Sweep\n"


def test_undo_keeps_a_line_added_right_beside_the_dreams(home):
    revise_firing(home)
    home.write("MEMORY.md", home.read().replace("Thursdays.\n", "Thursdays.\n- Beside it.\n"))
    assert home.cli("undo").exit_code == 0
    assert home.read() == MEMORY.replace("Tuesdays.\n", "Tuesdays.\n- Beside it.\n")


def test_undo_stops_and_names_a_clash(home):
    revise_firing(home)
    home.write("MEMORY.md", home.read().replace("Thursdays", "Thursday mornings"))
    before = home.files()
    assert "Thursday mornings" in home.json("undo", exit_code=3)["message"]
    assert home.files() == before


def test_undo_goes_back_one_dream_at_a_time_and_history_shows_each_diff(home):
    revise_firing(home)
    between = home.read()
    home.log(CLAY)
    home.dream(Scripted(keep_everything))
    assert "+- Kiln firing is on Thursdays." in home.cli("history", "--show", "1").stdout
    assert [(home.cli("undo").exit_code, home.read()) for _ in range(3)] == [(0, between), (0, MEMORY), (1, MEMORY)]


def test_a_dream_of_many_batches_is_undone_as_one_around_edits_made_between_them(home):
    home.log(*(f"Shelf {number} holds the blue bowls that came back from the spring fair." for number in range(120)))
    home.configure(maxChars=50_000)

    def answer(prompt):
        home.append("MEMORY.md", "- Meanwhile.\n")
        return keep_everything(prompt)

    home.dream(model := Scripted(answer, repeat=True, context_tokens=7000))
    assert len(model.requests) > 2
    assert home.read("memory/dream-log.md").count("## 🌙") == 1
    assert home.cli("undo").exit_code == 0
    assert home.read() == MEMORY + "- Meanwhile.\n" * len(model.requests)
