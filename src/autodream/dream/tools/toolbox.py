"""Which tools a dream has."""

from autodream.dream.batch import Mode
from autodream.dream.tools.base import Tool
from autodream.dream.tools.look import Finish, Read, Search
from autodream.dream.tools.remember import Remember
from autodream.dream.tools.revise import Reinforce, Revise
from autodream.dream.tools.tidy_up import Classify, Link, Merge, Move, Retire


def tools_for(mode: Mode) -> dict[str, type[Tool]]:
    deep = (Classify, Move) if mode is Mode.FULL else ()
    tools: tuple[type[Tool], ...] = (Remember, Revise, Reinforce, Merge, Retire, Link, *deep, Search, Read, Finish)
    return {tool.tool_name(): tool for tool in tools}
