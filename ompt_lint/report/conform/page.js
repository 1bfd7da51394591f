for (const control of document.querySelectorAll(".needs-script")) control.hidden = false;

const search = document.getElementById("search");
const onlyProblems = document.getElementById("only-problems");
function filter() {
  const words = search.value.toLowerCase().split(/\s+/).filter(Boolean);
  let shown = 0;
  for (const item of document.querySelectorAll("[data-search]")) {
    const text = item.dataset.search.toLowerCase();
    item.hidden = !words.every(word => text.includes(word)) || (onlyProblems.checked && "fine" in item.dataset);
    shown += !item.hidden;
  }
  document.getElementById("matches").textContent = words.length ? `${shown} matches` : "";
}
search.addEventListener("input", filter);
onlyProblems.addEventListener("change", filter);

function reveal() {
  const target = document.getElementById(decodeURIComponent(location.hash.slice(1)));
  if (!target) return;
  if (target.closest("[hidden]")) { search.value = ""; onlyProblems.checked = false; filter(); }
  for (let outer = target; (outer = outer.closest("details")); outer = outer.parentElement) outer.open = true;
  if (target.matches(".case")) target.querySelector("details").open = true;
  target.scrollIntoView();
}
addEventListener("hashchange", reveal);
reveal();

// One shell script that writes the reproducer's files into a new folder, and runs it there.
function bundle(reproducer) {
  const lines = ["#!/bin/sh", 'folder=$(mktemp -d) && cd "$folder" || exit 2', 'echo "the files are in $folder"'];
  for (const part of reproducer.querySelectorAll("[data-file]")) {
    const text = (part.dataset.source ? document.getElementById(part.dataset.source).querySelector("pre") : part).textContent;
    lines.push(`cat >>${part.dataset.file} <<'END_OF_REPRODUCER_FILE'`, text, "END_OF_REPRODUCER_FILE");
  }
  return [...lines, "exec sh ./run.sh", ""].join("\n");
}
document.addEventListener("click", ({target}) => {
  const reproducer = target.dataset.action && target.closest("[data-name]");
  if (!reproducer) return;
  if (target.dataset.action === "copy") {
    navigator.clipboard.writeText(bundle(reproducer)).then(() => { target.textContent = "Copied"; });
  } else {
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([bundle(reproducer)], {type: "text/x-shellscript"}));
    link.download = `${reproducer.dataset.name}.sh`;
    link.click();
  }
});
