"use strict";

function playSpan({ target }) {
  const player = target.dataset.start && target.closest("figure").querySelector("audio");
  if (player) {
    player.currentTime = target.dataset.start;
    player.play();
  }
}

function getSection(row) {
  return document.querySelector(row.querySelector("a").hash);
}

// Sorts the rows and their sections by the column of `header`. Empty cells come last in either direction.
function sortFiles(table, header) {
  const direction = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const cell of header.parentNode.cells) cell.removeAttribute("aria-sort");
  header.setAttribute("aria-sort", direction > 0 ? "ascending" : "descending");
  const collator = new Intl.Collator(undefined, { numeric: true });
  const entries = [...table.tBodies[0].rows].map((row) => {
    const cell = row.cells[header.cellIndex];
    return { row, key: cell.dataset.order ?? cell.textContent, isNumber: "order" in cell.dataset };
  });
  const compareKeys = (a, b) => (a.isNumber ? a.key - b.key : collator.compare(a.key, b.key));
  entries.sort((a, b) => !a.key - !b.key || direction * compareKeys(a, b));
  for (const { row } of entries) {
    table.tBodies[0].append(row);
    document.getElementById("models").before(getSection(row));
  }
}

function filterFiles(table, filters) {
  const query = filters.querySelector("input").value.trim().toLowerCase();
  const status = filters.querySelector("select").value;
  const rows = [...table.tBodies[0].rows];
  for (const row of rows) {
    const isMatch = row.textContent.toLowerCase().includes(query) && (!status || row.dataset.status === status);
    row.hidden = getSection(row).hidden = !isMatch;
  }
  const shownCount = rows.filter((row) => !row.hidden).length;
  filters.querySelector("output").value = shownCount < rows.length ? `Showing ${shownCount} of ${rows.length} files` : "";
}

function addTableControls(table, filters) {
  for (const header of table.tHead.rows[0].cells) {
    const button = document.createElement("button");
    button.append(...header.childNodes);
    button.addEventListener("click", () => sortFiles(table, header));
    header.append(button);
  }
  filters.addEventListener("input", () => filterFiles(table, filters));
  filters.hidden = false;
}

document.addEventListener("click", playSpan);
const fileTable = document.getElementById("files");
if (fileTable) addTableControls(fileTable, document.getElementById("filters"));
