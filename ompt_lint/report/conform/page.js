for (const control of document.querySelectorAll(".needs-script")) control.hidden = false;

const [search, onlyProblems, first, second, deadLink] =
  ["search", "only-problems", "first", "second", "dead-link"].map(id => document.getElementById(id));

// All the words between two commas must be there.
function isFound(item, phrases) {
  const text = item.dataset.search.toLowerCase();
  return !phrases.length || phrases.some(words => words.every(word => text.includes(word)));
}

function differs(row, pair) {
  const cells = [...row.querySelectorAll("td")].filter(cell => !cell.hidden);
  return new Set(cells.map(cell => cell.dataset.value)).size > 1 || !pair.length;
}

function filter() {
  const phrases = search.value.toLowerCase().split(",").map(part => part.match(/\S+/g)).filter(Boolean);
  const pair = first?.value && second.value ? [first.value, second.value] : [];
  for (const cell of document.querySelectorAll(".compared [data-runtime]"))
    cell.hidden = pair.length > 0 && !pair.includes(cell.dataset.runtime);
  let shown = 0;
  for (const item of document.querySelectorAll("[data-search]")) {
    const isAlike = item.closest(".compared") && !differs(item, pair);
    item.hidden = !isFound(item, phrases) || isAlike || (onlyProblems.checked && "fine" in item.dataset);
    shown += !item.hidden;
  }
  for (const group of document.querySelectorAll(".group"))
    group.hidden = phrases.length > 0 && !group.querySelector("[data-search]:not([hidden])");
  document.getElementById("matches").textContent = phrases.length ? `${shown} found` : "";
}
for (const control of [search, onlyProblems, first, second]) control?.addEventListener("input", filter);

function reveal() {
  let name = location.hash.slice(1);
  try { name = decodeURIComponent(name); } catch {}
  const target = document.getElementById(name);
  deadLink.hidden = Boolean(target) || !name;
  deadLink.textContent = `This report has nothing called "${name}". It may have been fixed, or not have been run.`;
  if (!target) return scrollTo(0, 0);
  if (target.closest("[hidden]")) { search.value = ""; onlyProblems.checked = false; filter(); }
  for (let outer = target; (outer = outer.closest("details")); outer = outer.parentElement) outer.open = true;
  (target.closest(".cause") ?? target).scrollIntoView();
  target.closest(".cause")?.querySelector("summary").focus({preventScroll: true});
}
addEventListener("hashchange", reveal);
reveal();

// A page from a file or over plain HTTP has no clipboard API.
async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    const area = document.body.appendChild(Object.assign(document.createElement("textarea"), {value: text}));
    area.style.cssText = "position: fixed; top: 0; opacity: 0";
    area.select();
    const isCopied = document.execCommand("copy");
    area.remove();
    return isCopied;
  }
}

// One shell script that writes the reproducer's files into a new folder, and runs it there.
function bundle(reproducer) {
  const lines = ["#!/bin/sh", 'folder=$(mktemp -d) && cd "$folder" || exit 2', 'echo "the files are in $folder"'];
  for (const part of reproducer.querySelectorAll("[data-file]")) {
    const text = (part.dataset.source ? document.getElementById(part.dataset.source).querySelector("pre") : part).textContent;
    lines.push(`cat >${part.dataset.file} <<'END_OF_REPRODUCER_FILE'`, text, "END_OF_REPRODUCER_FILE");
  }
  return [...lines, "exec sh ./run.sh", ""].join("\n");
}
document.addEventListener("click", ({target}) => {
  const reproducer = target.dataset.action && target.closest("[data-name]");
  if (!reproducer) return;
  if (target.dataset.action === "copy") {
    copy(bundle(reproducer)).then(isCopied => { target.textContent = isCopied ? "Copied" : "Could not copy"; });
  } else {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bundle(reproducer)], {type: "text/x-shellscript"}));
    link.download = `${reproducer.dataset.name}.sh`;
    link.click();
  }
});
