"""Values that have one spelling only: code, URLs, addresses, paths, host and file names, reference numbers."""

import re
from collections.abc import Iterator

_LITERAL = re.compile(
    r"`(?P<code>[^`]+)`"
    r"|(?<![\w.+-])(?:(?P<url>[a-z]{2,12}://[^\s<>\"'`()\[\]|*\x80-\U0010ffff]+)"
    r"|(?P<mail>[\w.+-]+@[\w-]+(?:\.[\w-]+)+)"
    r"|(?P<path>(?<![/~%$£€)\]\xc0-\u052f])(?<![\d%$£€] )(?:~|\.{1,2})?/[\w.-]+(?:/[\w.-]*)*|[A-Z]:\\[\w\\.-]+)"
    r"|(?<![\xc0-\u052f])(?P<name>[\w-]+(?:[./][\w-]+)*\.[a-z][a-z\d]{1,11}(?::\d+)?(?:/[\w./-]*)?)(?![\w\xc0-\u052f]))",
    re.A,
)
_ABBREVIATION = re.compile(r"[a-z]\.[a-z]{2}|\d+\.[a-z]+", re.I)  # p.ej., 1.er
_LABEL = re.compile(r"(?<![\w/@-])\w+(?:[/_-]\w+)*|(?<!\w)[@#][\w-]+", re.A)


def literals(text: str, source: str) -> Iterator[tuple[tuple[int, int], bool]]:
    """Where each literal is, and whether the source has all of it and no more."""
    for match in _LITERAL.finditer(text):
        if match["code"]:
            code = match["code"].strip()
            yield match.span(), _has_code(source, code) or _is_part(source, code) or _is_shortened(source, code)
        elif not _ABBREVIATION.fullmatch(match[0]):
            address = match[0].rstrip(".,;:!?/")
            yield match.span(), _has_address(source, address, is_path=bool(match["path"])) or _is_part(source, address)


def altered_labels(text: str, source: str) -> Iterator[tuple[int, int]]:
    """Labels such as DF-20931, eu-west-1 or src/app/api that the source has only with a part changed.

    One with no such twin may be the writer's own coinage, like "Q3" or "and/or".
    """
    held = {match[0].lower() for match in _LABEL.finditer(source)}
    held |= {form for label in held if label[0] in "@#" for form in (f"{label}s", label.removesuffix("s"))}
    own = {match[0].lower() for match in _LABEL.finditer(text)}
    unused = {
        outline for match in _LABEL.finditer(source) if match[0].lower() not in own for outline in _outlines(match[0])
    }
    for match in _LABEL.finditer(text):
        if match[0].lower() not in held and not unused.isdisjoint(_outlines(match[0])):
            yield match.span()


def _outlines(label: str) -> list[tuple[str, ...]]:
    """The label with each of its runs of letters left out in turn."""
    is_code = re.search(r"[A-Za-z]-?\d|^\d+[A-Z]$|[a-z]_[a-z]|[A-Z]_[A-Z]|^[@#]|/.*/", label)
    parts = re.split("([a-z]+)", label.lower()) if is_code and len(label) <= 80 else []
    return [(*parts[:place], "", *parts[place + 1 :]) for place in range(1, len(parts), 2)]


def _has_code(source: str, code: str) -> bool:
    before = r"(?<![\w-])(?<!\w[./])" if re.match(r"[\w/.-]", code, re.A) else ""
    after = r"(?![\w-]|[./]\w)" if re.search(r"\w$", code, re.A) else ""
    if re.fullmatch(r"[\w-]+\.\w+", code):  # a file's name, without its folder
        before = r"(?<![\w.-])"
    return bool(re.search(before + re.escape(code) + after, source, re.A | (re.I if code.isalpha() else 0)))


def _is_part(source: str, name: str) -> bool:
    """Whole segments of a path; or the domain or folder that several share; or the folder of a file."""
    name = name.removeprefix("*.")
    if not re.fullmatch(r"~?[\w./-]*\w[\w./-]*", name):
        return False
    hosts = re.findall(rf"(?<![\w*.-])([\w*.-]+)\.{re.escape(name.lower())}(?![\w@-]|\.\w)", source.lower(), re.A)
    if re.search(r"\.[a-z]{2,12}$", name) and (len(set(hosts)) > 1 or "*" in hosts):
        return True
    wanted = f"/{name.strip('/')}/"
    paths = {f"/{word.rstrip('.').strip('/')}/" for word in re.findall(r"[\w.~/-]+", source) if "/" in word}
    if name.startswith(("/", "~")) and wanted.count("/") > 2:
        within = [path.removeprefix(wanted) for path in paths if path.startswith(wanted)]
        return len(within) > 1 or any(re.fullmatch(r"[^/]+\.\w+/", rest) for rest in within)
    return any(wanted in path for path in paths)


def _is_shortened(source: str, code: str) -> bool:
    """With dots for what is left out, within one command, and the rest as it stands."""
    parts = [part.strip() for part in re.split(r"\.{3}|…", code)]
    for line in source.replace("\\\n", " ").split("\n") if len(parts) > 1 and any(parts) else ():
        start = 0
        for part in filter(None, parts):
            end = "" if re.search(r"\b[\da-f]{7,}$", part) else r"(?:(?!\w)|(?<!\w))"  # a hash may be cut
            found = re.compile(rf"(?:(?<!\w)|(?!\w)){re.escape(part)}{end}").search(line, start)
            if found is None or (start and re.search("&&|[;|]", line[start : found.start()])):
                break
            start = found.end()
        else:
            return True
    return False


def _has_address(source: str, address: str, is_path: bool) -> bool:
    scheme, rest = address.split("://", 1) if "://" in address else ("", address)
    host, slash, path = rest.removeprefix("www.").partition("/")
    if not slash and host.lower().endswith(".js") and host[0].isupper():  # Node.js is Node
        host = host[:-3]
    name, _, port = host.rpartition(":")
    if port.isdecimal() and name and f"{name}:" not in source and re.search(rf"(?<!\d){port}(?!\d)", source):
        host = name  # the source gives the port apart
    # The source may be all of memory, and the pattern below is slow.
    wanted = (host + slash + path).lower()
    source = "\n".join([line for line in source.split("\n") if wanted in line.lower()])
    before = r"(?<![\w./~-])" if is_path else r"(?:(?<![\w.+-])|(?<=\bwww\.))"
    if is_path:  # it may be a URL's
        source = re.sub(r"://[\w.:-]+", " ", source)
    after = r"(?:\.git)?(?![\w@-]|\.\w" + (r"|/\w)" if slash else ")")
    pattern = (
        rf"(?P<scheme>\b[a-z]{{2,12}}://(?:www\.)?)?{before}(?i:{re.escape(host)}){re.escape(slash + path)}{after}"
    )
    found = re.finditer(pattern, source, re.A)
    return any(not (scheme and match["scheme"]) or match["scheme"].startswith(f"{scheme}:") for match in found)
