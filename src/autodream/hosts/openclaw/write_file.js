// Runs inside OpenClaw as a script job. The line that sets HANDOVER is put before this text.

async function readWhole(path) {
  let text = "";
  for (let next = {}; next; ) {
    const page = await read({ path, offset: next.offset, cursor: next.cursor });
    text += page.content;
    next = page.continuation;
  }
  return text;
}

// The read tool drops a byte order mark, rewrites line ends, and breaks pages at them.
const bare = (text) => text.replace(/[\r\n\ufeff]/g, "");

const { path, before, after, relabel } = JSON.parse(await readWhole(HANDOVER));
const found = await readWhole(path);
// For a blank file the tool gives a remark in place of the text.
const isStillBlank = bare(before) === "" && /^File (is empty|contains) .*$/.test(found);
if (!isStillBlank && bare(found) !== bare(before)) return { notify: "changed" };
if (relabel) {
  if (typeof apply_patch !== "function") return { notify: "no apply_patch" };
  // Deleting a file clears its record, but only if the host wrote what it holds; and it skips a write that changes nothing.
  await write({ path, content: `${after}\n` });
  await apply_patch({ input: `*** Begin Patch\n*** Delete File: ${path}\n*** End Patch` });
}
await write({ path, content: after });
return { notify: "written" };
