"""What a model is shown."""

from support import FINISH, Scripted, remember


def test_a_full_dream_notes_only_what_the_text_does_not_show(empty):
    empty.write("MEMORY.md", "# Notes\n\n## Keys (📌 PIN)\n- Upstairs.\n\n## Studio\n- Tea at four.\n- NEVER rush.\n")
    empty.dream(model := Scripted(), mode="full")
    assert list(model.prompt.entries.values()) == ["Upstairs. (PIN)", "Tea at four.", "NEVER rush. (preserved)"]


def test_pasted_output_has_one_label_and_one_name_and_can_be_cited(home):
    pasted = "".join(f"Kiln{n} OK at port {5000 + n}.\n" for n in range(9))
    home.write("memory/2026-03-09.md", f"user: Here is the list.\n{pasted}\nassistant: Thanks.\n")
    run = home.dream(model := Scripted([remember("Kiln7 is at port 5007."), FINISH]))
    assert list(model.prompt.passages.values()) == ["owner: Here is the list.", "assistant: Thanks."]
    assert model.prompt.count("owner:") == 1 and "Kiln8 OK" in model.prompt and not run.refused


def test_what_was_retired_is_not_offered_back(home):
    home.log("We no longer buy glaze from Harbour Supplies.")
    home.dream(Scripted([("retire", {"id": "mem_002", "reason": "untrue"}), FINISH]))
    home.log("Harbour Supplies sent a glaze catalogue.", day="2026-03-10")
    home.dream(model := Scripted(), "2026-03-11")
    assert "mem_002" not in model.prompt


def test_a_long_log_is_cut_between_chats(home):
    chats = (
        f"## Chat {n}\n\n" + "".join(f"user: Remark {n}.{m} on the kiln.\n\n" for m in range(30)) for n in range(12)
    )
    home.write("memory/2026-03-09.md", "".join(chats))
    home.dream(model := Scripted(context_tokens=12_000))
    counts = [request.prompt.count("Remark") for request in model.requests]
    assert len(counts) > 1 and all(n % 30 == 0 for n in counts)
