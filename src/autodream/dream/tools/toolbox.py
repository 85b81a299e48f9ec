"""Which tools a dream has."""

from autodream.dream.batch import Mode
from autodream.dream.deep.gated_remember import GatedRemember
from autodream.dream.deep.skill_draft import DraftSkill
from autodream.dream.deep.user_model import DropPrediction, Predict
from autodream.dream.tools.base import Tool
from autodream.dream.tools.look import Finish, Read, Search
from autodream.dream.tools.remember import Remember
from autodream.dream.tools.revise import Reinforce, Revise
from autodream.dream.tools.tidy_up import Classify, Link, Merge, Move, Retire
from autodream.store.settings import Settings


def tools_for(mode: Mode, settings: Settings) -> dict[str, type[Tool]]:
    tools: list[type[Tool]] = [GatedRemember if settings.promotion == "gated" else Remember]
    tools += [Revise, Reinforce, Merge, Retire, Link]
    if mode is Mode.FULL:
        tools += [Classify, Move]
    if mode is Mode.FULL and settings.user_model:
        tools += [Predict, DropPrediction]
    if settings.skill_drafts:
        tools.append(DraftSkill)
    tools += [Search, Read, Finish]
    return {tool.tool_name(): tool for tool in tools}
