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


def test_the_assistants_turn_has_one_label_and_all_of_it_can_be_cited(home):
    answer = "assistant: Two ways.\n\n- Slow:\n  - fire at cone 6\n\nThe fast one takes 9 hours.\n"
    home.write("memory/2026-03-09.md", f"user: How do I fire?\n{answer}user: Do the fast one.\n")
    run = home.dream(model := Scripted([remember("Fires the fast way, in 9 hours.", sources=["p2", "p6"]), FINISH]))
    assert list(model.prompt.passages) == ["p1", "p2", "p6"]
    assert "cone 6" in model.prompt and not run.refused


def test_requests_open_alike_whatever_the_night_holds(home):
    home.dream(Scripted())
    home.log("Maybe the glaze changed.")
    home.dream(first := Scripted([("ask", {"question": "Which glaze?"}), FINISH]))
    home.log("⚠️ PERMANENT: The kiln is blue.", day="2026-03-10")
    home.dream(second := Scripted(), "2026-03-11")
    one, other = first.requests[0], second.requests[0]
    assert (one.tools, one.instructions) == (other.tools, other.instructions)
    assert one.prompt.partition("</memory>")[0] == other.prompt.partition("</memory>")[0]
