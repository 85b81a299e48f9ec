"""What can be told of a sentence without a model."""

from autodream.text.sentences.sentence import Sentence


def test_a_cue_is_taken_out_whole_after_a_letter_that_is_longer_in_lower_case():
    sentence = Sentence("İpek does not work in İzmir on Monday mornings", "en")
    assert sentence.without("negation", "weekday").split() == ["İpek", "does", "work", "in", "İzmir", "on", "mornings"]
